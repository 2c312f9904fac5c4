"""What a replay's page sends to ask for its coach: the hand that the page holds anyway, signed."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.core.signing import Signer

from gameplay.review.plays import Play, ended_play
from gameplay.rules.protocol import Event, Rules

_SALT = "review.ticket"


class Ticket(NamedTuple):
    play: Play
    names: Sequence[str]
    # The match and the hand, unless it is a file's or is shown without its match.
    source: tuple[UUID, UUID] | None


def ticket_for(
    rules: Rules, moves: Sequence[Event], names: Sequence[str], source: tuple[UUID, UUID] | None
) -> str:
    """Empty where there is no coach to offer."""
    play = ended_play(rules, moves) if rules.game.coach else None
    if play is None:
        return ""
    content = [play.as_json(), play.lines, names, [str(each) for each in source or ()]]
    return Signer(salt=_SALT).sign_object(content, compress=True)


def read_ticket(signed: str) -> Ticket:
    """Raises `BadSignature`."""
    play, lines, names, source = Signer(salt=_SALT).unsign_object(signed)
    ids = (UUID(source[0]), UUID(source[1])) if source else None
    return Ticket(Play.from_json(play, lines), names, ids)
