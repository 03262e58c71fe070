import os
import socket
import sys
from argparse import ArgumentParser, Namespace
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.db import connections

from annexes.problems import AnnexError
from config import console, server
from config.command import AnnexCommand
from games import links
from web.accounts.first_run import setup_path

_EVERYWHERE = {"0.0.0.0", "::"}


class Command(AnnexCommand):
    help = "Serve the web site and the API."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", metavar="H", default="127.0.0.1", help="127.0.0.1 unless told")
        where.add_argument("--lan", action="store_true", help="serve the local network, for players' phones")
        parser.add_argument("--port", metavar="P", type=int, default=8000, help="8000 unless told")
        parser.add_argument("--workers", metavar="N", type=int, default=1, help="processes: 1 unless told")

    def run(self, options: Namespace) -> None:
        if not 1 <= options.port <= 65_535 or not 1 <= options.workers <= 64:
            raise AnnexError("--port must be from 1 to 65535, and --workers from 1 to 64.")
        if options.workers > 1 and sys.platform == "win32":
            console.say("On Windows the server runs one worker, so --workers has no effect.")
        address = _free_address("0.0.0.0" if options.lan else options.host, options.port)
        hosts = (
            _network_addresses()
            if options.lan
            else [f"[{options.host}]" if ":" in options.host else options.host]
        )
        is_unnamed = address in _EVERYWHERE and not options.lan
        _allow_hosts(_machine_host_names() if is_unnamed else hosts)
        site, *others = (f"http://{'localhost' if is_unnamed else host}:{options.port}" for host in hosts)
        console.say(f"Serving Harpoon Annex at {site}/ (Ctrl+C stops it).")
        if options.lan:
            console.say("Players on this network open that address. If a firewall asks, allow it.")
            for other in others:
                console.say(f"On another of this machine's networks, it is {other}/.")
        public = next((name for name in settings.ALLOWED_HOSTS if not links.is_local(f"//{name}")), None)
        links.remember_address(f"https://{public.lstrip('.')}" if settings.ANNEX_PROXY and public else site)
        if path := setup_path():
            console.say(f"To edit, create the first account with this one-time link: {site}{path}")
        # A forked worker must not share this process's connection.
        connections.close_all()
        server.serve(address, options.port, options.workers)


def _free_address(host: str, port: int) -> str:
    """Return the host's IP address, once the port proves free. Granian would share it with another server."""
    try:
        candidates = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(candidates, key=lambda info: info[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise AnnexError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another with --host or --port."
        ) from None
    return str(address[0])


def _network_addresses() -> list[str]:
    """Return this machine's IPv4 addresses on its networks, those of a home or club router first."""
    listed = (
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    )
    addresses = [str(address) for address in listed if not (address.is_loopback or address.is_link_local)]
    if not addresses:
        raise AnnexError("This machine is on no network. Join the club's Wi-Fi or a phone's hotspot first.")
    # 172.16 to 172.31 are most often a virtual machine's or a container's.
    return sorted(
        dict.fromkeys(addresses), key=lambda text: (not text.startswith("192.168."), text.startswith("172."))
    )


def _machine_host_names() -> list[str]:
    """Return this machine's host name and its `.local` form. Print a hint unless ANNEX_HOSTS is set."""
    name = socket.gethostname()
    if not os.environ.get("ANNEX_HOSTS"):
        console.say(f"Others can reach it as {name}. For any other name or address, set ANNEX_HOSTS.")
    return [name, f"{name}.local"]


def _allow_hosts(hosts: list[str]) -> None:
    """Accept these host names, in the settings for a forked worker and the environment for a spawned one."""
    settings.ALLOWED_HOSTS += hosts
    os.environ["ANNEX_HOSTS"] = " ".join([os.environ.get("ANNEX_HOSTS", ""), *hosts])
