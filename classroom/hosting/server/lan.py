"""This machine's addresses on the local network, found without sending a packet."""

import io
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

# Containers, virtual machines and VPNs, which the classroom's devices cannot reach.
_VIRTUAL = re.compile(
    r"(?i)br-|bridge|docker|tailscale|tap|u?tun|vbox|veth|virbr|.*virtual|vm|wg|zt"
)


def addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The IPv4 addresses that another device might reach, the likeliest first."""
    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0], not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def urls(port: int) -> list[str]:
    """Every address of the site on this network, by number and then by the machine's name."""
    numbers = addresses(ifaddr.get_adapters())
    name = socket.gethostname().lower().partition(".")[0]
    hosts = [*numbers, name, f"{name}.local"] if numbers else []
    return [f"http://{host}" if port == 80 else f"http://{host}:{port}" for host in hosts]


def qr_code(url: str, encoding: str | None) -> str:
    """For a terminal: in half blocks if it can show them, and otherwise in reversed spaces."""
    drawing = io.StringIO()
    compact = (encoding or "").lower().startswith("utf")
    segno.make(url, micro=False).terminal(drawing, border=2, compact=compact)
    return drawing.getvalue()
