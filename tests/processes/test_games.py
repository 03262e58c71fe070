"""Games on a real server of several workers, which is then killed."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from tests.installations import Server


def test_workers_apply_each_action_once_and_a_killed_server_loses_none(with_fleet):
    installation = with_fleet()
    printed = installation.run("game", "gulf-of-sidra")
    game, (referee, *_) = f"games/{printed.split()[1]}/", re.findall(r"seat_\w+", printed)

    def advance(number):
        """Send an action until it is accepted, as a phone does. The server has few writing threads."""
        while (
            status := seat.request("POST", f"{game}actions/", {"action": "advance", "id": number})[0]
        ) == 503:
            pass
        return status

    with installation.serving("--workers", 3) as server, ThreadPoolExecutor(8) as phones:
        seat = Server(server.port, referee)
        assert set(phones.map(advance, [number // 2 for number in range(40)])) == {200}
        server.process.kill()
    with installation.serving(token=referee) as server:
        view = server.read(game)
        assert (view["time"], view["log_length"]) == ("0920.0", 20)
        assert (
            json.loads(server.request("POST", f"{game}actions/", {"action": "advance", "id": 7})[2]) == view
        )
