"""What HTTP's own rules ask of conditional requests and patches."""

import pytest

from accounts.tokens import issue_token
from tests.annexes.maintaining import edit
from tests.club.people import user_named

pytestmark = pytest.mark.usefixtures("fleet")

SHIP = "/api/v1/ships/us-spruance/"


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize("address", [SHIP, f"{SHIP}?fields=name", "/api/v1/ships/", "/api/v1/dump.json"])
def test_a_304_has_the_headers_of_its_200(client, address, encoding):
    first = client.get(address, headers={"Accept-Encoding": encoding})
    again = client.get(address, headers={"Accept-Encoding": encoding, "If-None-Match": first["ETag"]})
    assert again.status_code == 304
    assert [again[name] for name in ("ETag", "Vary", "Cache-Control")] == [
        first[name] for name in ("ETag", "Vary", "Cache-Control")
    ]


def test_a_read_obeys_if_match(client):
    condition = {"If-Match": client.get(SHIP)["ETag"]}
    assert client.get(SHIP, headers=condition).status_code == 200
    edit("ships/us-spruance", crew=1)
    assert client.get(SHIP, headers=condition).status_code == 412


def test_a_merge_patch_merges_objects(client):
    cited = {"source": "harpoon-3-rules", "page": "1"}
    edit("ships/us-spruance", citations={"crew": cited, "speed_kts": cited, "type": cited})
    patch = '{"propulsion": null, "citations": {"crew": {"page": "2"}, "type": null}}'
    token = {"Authorization": f"Bearer {issue_token(user_named('ann'))}"}
    ship = client.patch(SHIP, patch, "application/merge-patch+json", headers=token).json()
    assert ship["propulsion"] is None
    assert ship["citations"] == {"crew": cited | {"page": "2"}, "speed_kts": cited}
