"""Listening sockets, with errors that tell an operator what to do."""

import errno
import socket
from contextlib import suppress

from cardhall.server.runtime.errors import PortInUse, StartupError


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listening_socket(host: str, port: int, flag: str, shared: bool = False) -> socket.socket:
    """Several workers can listen on a port that each of them opens as `shared`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, reuse_port=shared)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(f"port {port} is already in use on {host}; choose another {flag}") from None
        raise StartupError(f"cannot listen on {address_of(host, port)}: {error.strerror}") from None


def first_free_socket(host: str, port: int, flag: str, spare_ports: int) -> socket.socket:
    """Listen on the port, or else on one of so many after it."""
    last = min(port + spare_ports, 65535)
    for candidate in range(port, last):
        with suppress(PortInUse):
            return listening_socket(host, candidate, flag)
    return listening_socket(host, last, flag)
