"""The socket that the server listens on, and the addresses at which people reach it."""

import errno
import re
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

from destino.server.errors import CannotRun

# Containers, virtual machines and tunnels: seldom the network that friends in the room are on.
VIRTUAL = re.compile(r"br-|bridge|docker|lx[cd]|podman|tailscale|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt")
# Connections inherit these. Otherwise megabytes would wait for a reader that has stalled, and for ever.
STALLED_READERS = {"TCP_NOTSENT_LOWAT": 128 * 1024, "TCP_USER_TIMEOUT": 60_000}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both_families = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both_families)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is already in use: stop what is using it, or choose another with --port."
        elif error.errno == errno.EACCES:
            problem = f"This user may not listen on port {port}: choose one above 1023 with --port."
        else:
            problem = f"{host} is not an address of this computer: --host 0.0.0.0 listens on all of them."
        raise CannotRun(problem) from error
    for name, value in STALLED_READERS.items():
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def urls(listener: socket.socket) -> list[str]:
    """Where this socket can be reached, starting with the address to give to friends."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        hosts = [*interface_addresses(), "127.0.0.1"]
    else:
        hosts = [f"[{host}]" if ":" in host else host]
    return [f"http://{host}" if port == 80 else f"http://{host}:{port}" for host in hosts]


def interface_addresses() -> list[str]:
    """This computer's IPv4 addresses, a home network's first. Reading them contacts nothing."""
    ranked = sorted(
        (bool(VIRTUAL.match(adapter.name)), not address.is_private, adapter.name, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    )
    return [address for *_, address in ranked]
