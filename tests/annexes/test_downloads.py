import tempfile

import pytest

from annexes.downloads import large_file_response


@pytest.mark.parametrize(
    ("name", "disposition"), [("a/b.sqlite", 'attachment; filename="a-b.sqlite"'), ("", None)]
)
def test_a_download_is_not_named_after_its_temporary_file(monkeypatch, name, disposition):
    # On Windows the two are one function.
    monkeypatch.setattr(tempfile, "TemporaryFile", tempfile.NamedTemporaryFile)
    response = large_file_response([b"ab", b"c"], "application/vnd.sqlite3", name)
    assert response.get("Content-Disposition") == disposition
    assert (response["Content-Length"], response.getvalue()) == ("3", b"abc")
