"""The socket that the server listens on, and the address by which others reach it."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from cliffhanger.server import CannotRun

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL_ADAPTER = re.compile(
    # How Linux's and macOS's names begin,
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vnic|vboxnet|lxc|lxd|podman|feth|tap|tun|utun|wg|zt|ppp|ipsec)"
    # and words in Windows' descriptions, such as "Hyper-V Virtual Ethernet Adapter", which is WSL's.
    r"|virtual|vpn|tunnel|loopback|tailscale|zerotier|hamachi|bluetooth",
    re.IGNORECASE,
)


def listen(host: str, port: int) -> socket.socket:
    """Open the server's listening socket, or raise `CannotRun` with the cause."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise CannotRun(f"Cannot listen on {host}: there is no such host.") from error
    except OSError as error:
        # `create_server` adds the address to the cause. `os.strerror` does not know Windows' socket errors.
        cause = (error.strerror or str(error)).partition(" (while")[0].rstrip(".")
        raise CannotRun(f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host.") from error
    # Accepted sockets inherit this. Without it, a reply written in two parts can stall for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def http_url(host: str, port: int) -> str:
    """Return a server's URL, with an IPv6 address in brackets."""
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def link_host(listening_on: str) -> str:
    """Return the host for links to a server that listens on this one. A browser cannot open "every interface"."""
    return {EVERY_INTERFACE: "127.0.0.1", "::": "::1"}.get(listening_on, listening_on)


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Return this machine's addresses, starting with the one that a phone in the same room is likeliest to reach.

    It only reads the adapters, and sends nothing.
    """
    found = [
        (adapter, address)
        for adapter in adapters
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    if not found:
        raise CannotRun("This machine is on no network. Join one, or leave out --lan.")
    return [str(address) for _, address in sorted(found, key=lambda each: _doubts_about(*each))]


def _doubts_about(adapter: ifaddr.Adapter, address: IPv4Address) -> tuple[bool, bool, bool]:
    """Return the signs that an address is not on the room's network, strongest first."""
    # On Windows `name` is a UUID, and `nice_name` the description. Elsewhere the two are the same.
    is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
    # On the Wi-Fi, .1 is the router. A laptop has it on a network that it made for virtual machines.
    is_gateway = address.packed[-1] == 1
    return is_virtual, not address.is_private, is_gateway
