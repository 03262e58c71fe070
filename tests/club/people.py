"""A club's accounts, each with a browser and a token."""

from functools import cached_property

from django.contrib.auth.models import User

from accounts.roles import Role, set_role, viewer_of
from accounts.tokens import issue_token
from annexes.operations import sharing
from rules.references import Reference
from tests.web.visiting import Visitor


def user_named(name, role="editor", password=None):
    """Return the user of this name, who is created with the role if need be."""
    user = User.objects.filter(username=name).first()
    if user is None:
        user = User.objects.create_user(name, password=password)
        set_role(user, Role(role))
    return user


class Person(Visitor):
    def __init__(self, name, role):
        self.user = user_named(name, role)
        super().__init__(self.user)

    @cached_property
    def api(self):
        from tests.api.conftest import Client  # That module needs this one.

        client = Client()
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(self.user)}")
        return client

    def share(self, force, *others):
        accounts = [other.user.pk for other in others]
        sharing.share(Reference(force), self.user.pk, accounts, author=viewer_of(self.user))

    def suggest(self, reference, record, message="From my book", **more):
        """Suggest a correction through the API, and return the suggestion's id."""
        collection, _, key = reference.partition("/")
        body = {"collection": collection, "key": key or None, "record": record, "message": message, **more}
        response = self.api.post("suggestions/", body)
        assert response.status_code == 201, response.content
        return response.json()["id"]
