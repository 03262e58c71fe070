import json
import time
from concurrent.futures import ThreadPoolExecutor

WRITERS, ROUNDS = 8, 2


def test_two_first_starts_at_once_load_the_catalog_once(install):
    installation = install()
    with installation.start("init", "--empty") as first, installation.start("init", "--empty") as second:
        said = [process.communicate(timeout=300) for process in (first, second)]
    assert (first.returncode, second.returncode) == (0, 0), said
    assert sum("Creating the database" in err for _, err in said) == 1
    assert len(json.loads(installation.run("history", "--json"))) == 1


def add_to_the_crew(server, writer):
    """Add one to Spruance's crew in each round, retrying if another write came between.

    Each round also changes a missile of that ship.
    """
    for turn in range(ROUNDS):
        status = 412
        while status == 412:
            _, headers, body = server.request("GET", "ships/us-spruance/")
            crew = json.loads(body)["crew"] + 1
            status, _, body = server.request(
                "PATCH", "ships/us-spruance/", {"crew": crew}, If_Match=headers["ETag"]
            )
        assert status == 200, body
        assert (
            server.request("PATCH", "missiles/rim-7m/", {"max_range_nm": 10 + writer * ROUNDS + turn})[0]
            == 200
        )


def follow(server, since, writers):
    """Poll the feed until the writers finish, and return the numbers of the changes in it.

    Each poll also asserts that a ship agrees with the missile that is included with it.
    """
    heard = []
    while True:
        finished = all(writer.done() for writer in writers)
        page = server.read(f"changes/?since={since}")
        heard, since = heard + [change["change"] for change in page["results"]], page["change"]
        listed = server.read("ships/?crew__gte=200&ordering=-crew&include=systems")
        sparrow = next(
            weapon
            for weapon in listed["results"][0]["derived"]["weapons"]
            if weapon["weapon"] == "missiles/rim-7m"
        )
        assert sparrow["attacks"][0]["range_nm"] == listed["included"]["missiles/rim-7m"]["max_range_nm"]
        if finished:
            return heard
        time.sleep(0.1)


def test_eight_writers_and_many_readers_over_two_servers(with_fleet):
    installation = with_fleet()
    token = installation.run("token", "ann").strip()
    with installation.serving(token=token) as first, installation.serving(token=token) as other:
        start, servers = first.read("")["change"], [first, other]
        with ThreadPoolExecutor(WRITERS + 6) as pool:
            writers = [pool.submit(add_to_the_crew, servers[number % 2], number) for number in range(WRITERS)]
            readers = [pool.submit(follow, servers[number % 2], start, writers) for number in range(6)]
        assert [writer.result() for writer in writers] == [None] * WRITERS
        assert other.read("ships/us-spruance/")["crew"] == 296 + WRITERS * ROUNDS
        for reader in readers:
            assert reader.result() == list(range(start + 1, start + 1 + 2 * WRITERS * ROUNDS))
    assert json.loads(installation.run("verify", "--json"))["counts"]["error"] == 0
