"""Invented clubs and tournaments. Import it once Django is set up."""

from typing import Any
from uuid import UUID

from clubs.administration.commands import found_club
from clubs.members.commands import add_members
from gameplay.rules.registry import DEFAULT_GAME
from ledger.store import SYSTEM, CommandContext
from tournaments.entries.commands import enter_members
from tournaments.formats.regulations import regulations_from
from tournaments.rounds import commands, drawing
from tournaments.setup.commands import create_tournament

# Within the limit on one typed list.
_NAMES_AT_ONCE = 1000


def new_club(members: int = 0) -> tuple[UUID, list[UUID]]:
    club = UUID(found_club(CommandContext(SYSTEM), "bench")["id"])
    names = [f"选手{number}" for number in range(members)]
    people = []
    for start in range(0, members, _NAMES_AT_ONCE):
        some = names[start : start + _NAMES_AT_ONCE]
        people += add_members(CommandContext(SYSTEM), club, some)["people"]
    return club, [*map(UUID, people)]


def new_tournament(club: UUID, people: list[UUID], **rules: Any) -> UUID:
    regulations = regulations_from({"game": DEFAULT_GAME.id, **rules})
    stream = UUID(create_tournament(CommandContext(SYSTEM), club, "bench", regulations, True)["id"])
    if people:
        enter_members(CommandContext(SYSTEM), stream, people)
    return stream


def publish_round(tournament: UUID, number: int = 1) -> list[UUID]:
    version = drawing.draw_round(CommandContext(SYSTEM), tournament, number, "bench")["version"]
    published = commands.publish_round(CommandContext(SYSTEM), tournament, number, version)
    return [*map(UUID, published["matches"])]
