"""nginx, set up as the deployment guide says, in front of a real server."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.installations import ROOT, Server, wait_for

NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
pytestmark = pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="needs nginx")

READS = ["forces/", "forces/zebrafish/", "dump.json", "changes/", "search/?q=Spruance", "/forces/"]


def guides_configuration(folder, port, upstream):
    """Return the guide's nginx block on loopback ports, without TLS, and with its files in the folder."""
    guide = (ROOT / "docs" / "deploying.md").read_text(encoding="utf-8")
    block = re.sub(r" *ssl_cert.*\n", "", re.search(r"```nginx\n(.*?)```", guide, re.DOTALL)[1])
    block = block.replace("443 ssl", f"127.0.0.1:{port}").replace("http://127.0.0.1:8000", upstream)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    block = block.replace("/var/cache/nginx/annex", f"{folder}/cache")
    return f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {temporary}\n{block} }}"


@pytest.fixture(scope="module")
def proxy(with_fleet):
    """Yield a visitor, an editor, and a function that returns all that the cache holds."""
    installation = with_fleet()
    token = installation.run("token", "ann").strip()
    with installation.serving() as server, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        folder.chmod(0o755)  # Started by root, nginx's workers run as nobody.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        (folder / "nginx.conf").write_text(guides_configuration(folder, port, server.site))
        command = [NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as nginx:
            try:
                wait_for(Server(port), nginx)
                yield Server(port), Server(port, token), lambda: cached_bytes(folder / "cache")
            finally:
                nginx.terminate()


def cached_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_visitors_read_comes_from_the_cache_until_something_changes(proxy):
    visitor, editor, _ = proxy
    first, second = (visitor.request("GET", "ships/?fields=crew") for _ in range(2))
    assert (first[1]["X-Cache"], second[1]["X-Cache"], second[2]) == ("MISS", "REVALIDATED", first[2])
    assert visitor.request("GET", "ships/?fields=crew", If_None_Match=first[1]["ETag"])[0] == 304
    assert editor.request("PATCH", "ships/us-spruance/", {"crew": 1234})[0] == 200
    assert {"key": "us-spruance", "crew": 1234} in visitor.read("ships/?fields=crew")["results"]


def test_the_cache_never_holds_a_secret_force(proxy):
    visitor, editor, cache = proxy
    force = {"name": "Zebrafish", "remarks": "Attack at dawn", "units": ["Blue: ships/us-spruance"]}
    assert editor.request("POST", "forces/", force)[0] == 201
    assert b"Attack at dawn" in editor.request("GET", "dump.json")[2]
    for path in READS * 2:
        editor.request("GET", path)
        status, _, body = visitor.request("GET", path)
        assert status == 404 or b"zebrafish" not in body.lower()
    assert b"gulf-of-sidra" in cache()
    assert b"zebrafish" not in cache().lower()


def test_a_withdrawn_force_is_gone_at_once(proxy):
    visitor, editor, _ = proxy
    force = {"name": "Marlin", "published": True, "units": ["Blue: ships/us-spruance"]}
    assert editor.request("POST", "forces/", force)[0] == 201
    paths = ["forces/", "forces/marlin/", "dump.json"]
    assert all(b"Marlin" in visitor.request("GET", path)[2] for path in paths)
    assert editor.request("PATCH", "forces/marlin/", {"published": False})[0] == 200
    assert not any(b"Marlin" in visitor.request("GET", path)[2] for path in paths)
