"""Where phones can reach this computer. The addresses come from its interfaces, so no packet is sent."""

import ipaddress
import os
import socket
from collections.abc import Iterable

import psutil

from arsses.errors import UserError

EVERYWHERE = "0.0.0.0"
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "lxc", "lxd", "podman", "cni"),
    *("tun", "tap", "utun", "wg", "ppp", "ipsec", "tailscale", "zt", "zerotier", "nordlynx", "openvpn", "wireguard"),
)
_WIRELESS = ("wl", "wi-fi", "wifi", "en0")


def reachable_hosts(host: str) -> list[str]:
    """What to put in the join code when listening on `host`, the likeliest first."""
    if host not in (EVERYWHERE, "::"):
        return [host]
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    interfaces = [(name, entry) for name, entries in psutil.net_if_addrs().items() if name in up for entry in entries]
    return ranked((name, entry.address) for name, entry in interfaces if entry.family == socket.AF_INET) or [
        "127.0.0.1"
    ]


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """The addresses of named interfaces: Wi-Fi, then cable, then those of VPNs and containers."""

    def doubts(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), ipaddress.ip_address(interface[1])
        return name.startswith(_VIRTUAL), address.is_link_local, not address.is_private, not name.startswith(_WIRELESS)

    return [address for _, address in sorted(interfaces, key=doubts) if not ipaddress.ip_address(address).is_loopback]


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UserError(f"There is no port {port}: give --port a number up to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such address"
        raise UserError(f"Cannot listen on {host}, port {port} ({cause}): choose another --port or --host.") from None


def origin(host: str, port: int) -> str:
    return f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
