"""A small HTTP load, over loopback. It does little work itself, so that the server is what is measured."""

import re
import selectors
import socket
import time

CONNECTIONS = 4
SECONDS = 1.5
_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


def measure_rate(port: int, path: str) -> float:
    """Return the answers a second. Each connection is kept alive, and asks again once it is answered."""
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: */*\r\n\r\n".encode()
    answered, busy = 0, CONNECTIONS
    with selectors.DefaultSelector() as selector:
        for _ in range(CONNECTIONS):
            connection = socket.create_connection(("127.0.0.1", port))
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(connection, selectors.EVENT_READ, (connection, bytearray()))
            connection.sendall(request)
        start = time.perf_counter()
        while busy:
            events = selector.select(120)
            assert events, f"{path} gave no answer."
            for key, _ in events:
                connection, received = key.data
                data = connection.recv(1 << 20)
                assert data, f"{path} dropped the connection."
                received += data
                if _is_complete_response(received):
                    answered += 1
                    received.clear()
                    if time.perf_counter() - start < SECONDS:
                        connection.sendall(request)
                    else:
                        busy -= 1
                        selector.unregister(connection)
                        connection.close()
    return answered / (time.perf_counter() - start)


def _is_complete_response(received: bytearray) -> bool:
    end = received.find(b"\r\n\r\n")
    if end < 0:
        return False
    assert received.startswith(b"HTTP/1.1 200"), bytes(received[:500])
    length = _LENGTH.search(received, 0, end)
    return len(received) >= end + 4 + int(length[1]) if length else received.endswith(b"0\r\n\r\n")
