"""A rated season of invented club evenings for the demo, played through the real commands."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from gameplay.catalogue.enabled_games import offered_games
from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Event
from gameplay.rules.registry import rules_for, usual_seats
from gameplay.rules.simulation import simulate_hands
from ledger import jobs
from ledger.store import SYSTEM, CommandContext
from paiju.demo.games import play_table
from scoring.seasons.commands import SEASONS

NAME = "示例赛季 Demo Season"
EVENINGS = 7
MATCHES_AN_EVENING = 2
TABLES = 3
HANDS = 2
LEAST_MATCHES = 10


def play_season(club: UUID, people: Sequence[UUID]) -> None:
    """`people` are a dozen members or more. The earlier in the list, the more often they come."""
    game = offered_games()[0]
    rules, chance = rules_for(game.id, {}, usual_seats(game)), Chance("demo/season")
    tonight = timezone.localtime().replace(hour=19, minute=0, second=0, microsecond=0)
    evenings = [tonight - timedelta(weeks=ago) for ago in range(EVENINGS, 0, -1)]
    days = {"first_day": evenings[0].date(), "last_day": (tonight + timedelta(weeks=4)).date()}
    ctx = CommandContext(SYSTEM)
    SEASONS.create(ctx, club, name=NAME, game=game.id, least_matches=LEAST_MATCHES, **days)
    for week, evening in enumerate(evenings):
        keen = sorted(people, key=lambda each: people.index(each) + chance.below(len(people)))
        for hour in range(MATCHES_AN_EVENING):
            present = chance.shuffled(keen[: TABLES * rules.seats])
            for table in range(TABLES):
                # Bots play one table an evening move by move. The others keep only their points.
                if hour or table:
                    hands = [[_points(rules.seats, chance)] for _ in range(HANDS)]
                else:
                    hands = list(simulate_hands(rules, HANDS, f"demo/{week}"))
                time = evening + timedelta(hours=hour, minutes=table)
                play_table(club, rules, present[table::TABLES], hands, time)
    jobs.catch_up()


def _points(seats: int, chance: Chance) -> Event:
    winner, value = chance.below(seats), 2 + chance.below(6)
    deltas = [value * (seats - 1) if seat == winner else -value for seat in range(seats)]
    return {"type": "result", "deltas": deltas, "winner": winner}
