import pytest
from django.contrib.auth.models import User
from django.template import Template

from tests.web.visiting import PASSWORD, Visitor


@pytest.fixture(autouse=True)
def _quick_templates(monkeypatch):
    """Stop Django's test client from copying each template's context. Each option of a select is one."""
    monkeypatch.setattr(Template, "_render", lambda template, context: template.nodelist.render(context))


@pytest.fixture
def visitor(fleet):
    return Visitor()


@pytest.fixture
def editor(fleet):
    return Visitor(User.objects.create_user("ann", password=PASSWORD))


@pytest.fixture
def colleague(fleet):
    return Visitor(User.objects.create_user("bob", password=PASSWORD))
