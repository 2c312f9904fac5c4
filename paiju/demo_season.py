"""A rated season of invented club evenings for the demo, played through the real commands."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from gameplay import commands
from gameplay.club_tables import start_table
from gameplay.offered import offered_games
from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.record import write_record
from gameplay.rules.registry import rules_for, usual_seats
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import simulate_hands
from ledger import jobs
from ledger.store import SYSTEM, Call
from scoring.seasons.commands import Plan, create_season

NAME = "示例赛季 Demo Season"
EVENINGS = 8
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
    days = evenings[0].date(), (tonight + timedelta(weeks=4)).date()
    create_season(Call(SYSTEM), club, Plan(NAME, game.id, *days, LEAST_MATCHES))
    for evening in evenings:
        keen = sorted(people, key=lambda each: people.index(each) + chance.below(len(people)))
        for hour in range(MATCHES_AN_EVENING):
            present = chance.shuffled(keen[: TABLES * rules.seats])
            for table in range(TABLES):
                time = evening + timedelta(hours=hour, minutes=table)
                seed = f"demo/{evenings.index(evening)}/{hour}/{table}"
                hands = simulate_hands(rules, HANDS, seed)
                # As in a real club, most tables keep only their points.
                events = (
                    (e for hand in hands for e in hand) if table == 0 else _points(rules, hands)
                )
                _play(club, rules, present[table::TABLES], time, events)
    jobs.catch_up()


def _points(rules: Rules, hands: Iterator[list[Event]]) -> Iterator[Event]:
    for hand in hands:
        verdict = replay_events(rules, hand).hands[0].verdict()
        yield {"type": "result", "deltas": [*verdict.deltas], "winner": verdict.winner}


def _play(
    club: UUID, rules: Rules, seated: Sequence[UUID], time: datetime, events: Iterator[Event]
) -> None:
    started = start_table(Call(SYSTEM), club, rules.game.id, seated, hands=HANDS, played_at=time)
    match = UUID(started["id"])
    record = "".join(write_record(rules, [""] * rules.seats, events))
    commands.upload_record(Call(SYSTEM), match, record.encode())
    commands.confirm_match(Call(SYSTEM), match)
