"""The keys of release 0.1.0 that stored files still use."""

import pytest


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("guns/mk75-76mm-62", "guns/oto-melara-76mm-62"),
        ("directors/type-912", "directors/rtn-10x"),
        ("sonars/de-1160", "sonars/sqs-56"),
    ],
)
def test_a_merged_twins_key_redirects(starter, client, old, new):
    assert client.get(f"/api/v1/{old}/")["Location"] == f"/api/v1/{new}/"
