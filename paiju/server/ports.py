"""Which port a laptop serves on."""

import socket

from frame.phrases import Phrase, phrase
from frame.printed_port import printed_port
from frame.refusals import Refused
from paiju.server.listening import listen

USUAL_PORT = 8000
_PORTS_TRIED = 20


def listen_on_laptop(host: str, asked: int | None) -> socket.socket:
    """On the port that is asked for, or else the one in the QR codes, or else the first free."""
    printed = printed_port()
    named = printed if asked is None else asked
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if named is None else [named]
    for port in ports:
        try:
            return listen(host, port)
        except Refused as refusal:
            if refusal.code != "port_taken":
                raise
    if printed and named == printed:
        raise printed_port_taken(printed)
    cause = phrase(
        "Another program is using port %(port)s. Close it, or choose another port with --port.",
        port=ports[0],
    )
    raise Refused("port_taken", cause)


def printed_port_taken(port: int) -> Refused:
    cause = phrase(
        "Another program is using port %(port)s, and the QR codes that were printed lead to that "
        "port. Close that program or restart the computer, then start Paiju again. Or choose "
        "another port with --port, and print the codes again.",
        port=port,
    )
    return Refused("port_taken", cause)


def notice_about(port: int, asked: int | None) -> Phrase | None:
    """What the organizer should know, if the port is not the one that they expect."""
    printed = printed_port()
    if printed and port != printed:
        return phrase(
            "The QR codes that were printed lead to port %(port)s, and will not open. "
            "Print them again.",
            port=printed,
        )
    if has_moved(port, asked):
        return phrase(
            "Another program is using port %(usual)s, so Paiju uses port %(port)s.",
            usual=USUAL_PORT,
            port=port,
        )
    return None


def has_moved(port: int, asked: int | None) -> bool:
    return asked is None and port != (printed_port() or USUAL_PORT)
