"""A club table of every game for the demo, played by the bots through the real commands."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from uuid import UUID

from gameplay.catalogue.enabled_games import offered_games
from gameplay.club_tables.commands import start_table
from gameplay.matches import commands
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.record import write_record
from gameplay.rules.registry import rules_for, usual_seats
from gameplay.rules.simulation import as_observed, simulate_hands
from ledger.store import SYSTEM, CommandContext

HANDS = 4

Hands = Sequence[Sequence[Event]]


def play_every_game(club: UUID, people: list[UUID]) -> None:
    """`people` are four or more members. The last hand is recorded as a scorer would see it."""
    for number, game in enumerate(offered_games()):
        seats = usual_seats(game)
        seated = [people[(number * seats + seat) % len(people)] for seat in range(seats)]
        rules = rules_for(game.id, {}, seats)
        *known, last = simulate_hands(rules, HANDS, f"demo/{game.id}")
        play_table(club, rules, seated, [*known, as_observed(rules, last)])


def play_table(
    club: UUID, rules: Rules, seated: Sequence[UUID], hands: Hands, time: datetime | None = None
) -> None:
    ctx = CommandContext(SYSTEM)
    match = start_table(ctx, club, rules.game.id, seated, hands=len(hands), played_at=time)["id"]
    upload_hands(UUID(match), rules, hands)
    commands.confirm_match(CommandContext(SYSTEM), UUID(match))


def upload_hands(match: UUID, rules: Rules, hands: Hands) -> None:
    record = "".join(write_record(rules, [""] * rules.seats, chain.from_iterable(hands)))
    commands.upload_record(CommandContext(SYSTEM), match, record.encode())
