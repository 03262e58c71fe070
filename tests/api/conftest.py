import orjson
import pytest
from rest_framework.test import APIClient

from accounts.tokens import issue_token
from tests.club.people import user_named


class Client(APIClient):
    """Addresses are taken from `/api/v1/`, and bodies go as JSON."""

    default_format = "json"

    def generic(self, method, path, *args, **kwargs):
        return super().generic(
            method, path if path.startswith(("/", "http")) else f"/api/v1/{path}", *args, **kwargs
        )

    def read(self, path, **parameters):
        response = self.get(path, parameters) if parameters else self.get(path)
        assert response.status_code == 200, response.getvalue()
        return orjson.loads(response.getvalue())

    def keys(self, path):
        return [document["key"] for document in self.read(path)["results"]]


@pytest.fixture
def api(fleet):
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def editor(fleet):
    client = Client(enforce_csrf_checks=True)
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user_named('ann'))}")
    return client


@pytest.fixture
def problem():
    def problem(response, status):
        assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json"), (
            response.content
        )
        document = response.json()
        assert document["status"] == status
        return document

    return problem
