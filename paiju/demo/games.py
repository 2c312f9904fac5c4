"""A club table of every game for the demo, played by the bots through the real commands."""

from uuid import UUID

from gameplay.catalogue.enabled_games import offered_games
from gameplay.club_tables.commands import start_table
from gameplay.matches import commands
from gameplay.rules.record import write_record
from gameplay.rules.registry import rules_for, usual_seats
from gameplay.rules.simulation import as_observed, simulate_hands
from ledger.store import SYSTEM, CommandContext

HANDS = 4


def play_every_game(club: UUID, people: list[UUID]) -> None:
    """`people` are four or more members. The last hand is recorded as a scorer would see it."""
    for number, game in enumerate(offered_games()):
        seats = usual_seats(game)
        seated = [people[(number * seats + seat) % len(people)] for seat in range(seats)]
        match = UUID(start_table(CommandContext(SYSTEM), club, game.id, seated, hands=HANDS)["id"])
        rules = rules_for(game.id, {}, seats)
        *known, last = simulate_hands(rules, HANDS, f"demo/{game.id}")
        events = [event for hand in (*known, as_observed(rules, last)) for event in hand]
        record = "".join(write_record(rules, [""] * seats, events))
        commands.upload_record(CommandContext(SYSTEM), match, record.encode())
        commands.confirm_match(CommandContext(SYSTEM), match)
