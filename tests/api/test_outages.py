import pytest
from django.db import connection

from annexes.store import documents
from annexes.store.transactions import snapshot

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL")


@pytest.fixture
def dropped(transactional_db):
    """Make the server end the database connection, as it might between two requests."""
    connection.ensure_connection()
    with connection.get_new_connection(connection.get_connection_params()) as other:
        other.execute("SELECT pg_terminate_backend(%s, 5000)", [connection.connection.info.backend_pid])


def test_a_snapshot_replaces_a_connection_that_died_before_the_request(dropped):
    connection.close_if_unusable_or_obsolete()
    with snapshot():
        assert documents.stamp() == ("", 0)


def test_one_that_dies_within_the_request_is_a_503(dropped, client, problem):
    problem(client.get("/api/v1/releases/"), 503)
    connection.close()
