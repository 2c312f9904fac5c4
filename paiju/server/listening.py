"""The listening socket, and how many connections the system lets this process hold."""

import errno
import socket
import sys

from frame.phrases import phrase, printable
from frame.refusals import Refused

MOST_CONNECTIONS = 5000
# The most that macOS grants. An upload or a download has a file as well as its connection.
_WANTED_FILES = 10240
_BACKLOG = 4096
# Windows denies access to a port that another program has to itself.
_TAKEN = {errno.EADDRINUSE, errno.EACCES} if sys.platform == "win32" else {errno.EADDRINUSE}


def listen(host: str, port: int) -> socket.socket:
    """A socket that shares its port with no other program. Refused with `port_taken` if so."""
    try:
        # Of a name's addresses, one of IPv4 comes first.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        if sys.platform != "linux" and family == socket.AF_INET:
            # There, a program on one address and a program on all of them can share a port.
            for other in ("0.0.0.0", "127.0.0.1"):
                _bound(family, (other, port)).close()
        listener = _bound(family, address)
        listener.listen(_BACKLOG)
    except (OSError, UnicodeError) as error:
        cause = phrase(
            "Can't listen on %(host)s, port %(port)s: %(why)s.",
            host=printable(host),
            port=port,
            why=getattr(error, "strerror", None) or error,
        )
        is_taken = getattr(error, "errno", None) in _TAKEN
        raise Refused("port_taken" if is_taken else "cannot_listen", cause) from None
    return listener


def _bound(family: int, address: tuple[object, ...]) -> socket.socket:
    # With the protocol named, asyncio sends small answers without delay.
    made = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "win32":
            made.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        made.bind(address)
    except OSError:
        made.close()
        raise
    return made


def make_room_for_connections() -> int:
    """Raise the limit on open files as far as is allowed, and give how many connections fit."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(MOST_CONNECTIONS, max(files // 2, files - 256))
