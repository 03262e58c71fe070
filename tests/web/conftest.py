import pytest
from django.template import Template

from tests.club.people import user_named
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
    return Visitor(user_named("ann", password=PASSWORD))


@pytest.fixture
def colleague(fleet):
    return Visitor(user_named("bob", password=PASSWORD))
