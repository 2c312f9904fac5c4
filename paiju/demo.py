"""An invented club and tournament, played by the bots through the commands that users call."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from clubs import commands as clubs
from clubs.models import Account, Club, Role
from gameplay import commands as gameplay
from gameplay.models import Match
from gameplay.offered import offered_games
from gameplay.rules.protocol import Event
from gameplay.rules.record import write_record
from gameplay.rules.registry import DEFAULT_GAME
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate_hands, with_a_slip
from ledger import store
from ledger.store import SYSTEM, Call
from paiju.demo_games import play_every_game
from paiju.demo_season import play_season
from tournaments.commands import drawing, entries, rounds, setup
from tournaments.play.regulations import regulations_from

CLUB_NAME = "示例牌友会 Demo Club"
TITLE = "示例公开赛 Demo Open"
# The first surnames of the primer, each with a counting word: plainly nobody's name.
NAMES = [
    surname + stem
    for surname, stem in zip(
        "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨", "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳", strict=True
    )
]
HANDS = 4
PLAYED_ROUNDS = 2
UNITS = [f"{flower}队" for flower in "梅兰竹菊松柏荷桂"]
REGULATIONS = {
    "hands": HANDS,
    "minutes": 50,
    "criteria": ["match_points", "hand_points", "opponents", "lots"],
    "stages": [
        {"kind": "swiss", "rounds": PLAYED_ROUNDS + 1},
        {"kind": "knockout", "players": 8, "advance": 2, "carry": "none"},
    ],
}

_FOUNDING = Call(SYSTEM, "demo")
_BOTS = "demo"


def demo_club() -> UUID | None:
    return Club.objects.filter(id=_FOUNDING.stream_id("club")).values_list("id", flat=True).first()


def ensure_demo() -> None:
    """It is made whole or not at all, and only once."""
    club = _FOUNDING.stream_id("club")
    with transaction.atomic():
        store.lock([club])
        if demo_club() is None:
            clubs.found_club(_FOUNDING, CLUB_NAME, invented=True)
            people = [*map(UUID, clubs.add_members(Call(SYSTEM), club, NAMES)["people"])]
            if DEFAULT_GAME in offered_games():
                _play_tournament(club, people)
            play_every_game(club, people)
            play_season(club, people)
            for account in Account.objects.filter(is_administrator=True):
                clubs.grant_role(Call(SYSTEM), club, account.id, Role.OWNER)


def _play_tournament(club: UUID, people: list[UUID]) -> None:
    regulations = regulations_from({"game": DEFAULT_GAME.id, **REGULATIONS})
    created = setup.create_tournament(Call(SYSTEM), club, TITLE, regulations, public=True)
    tournament = UUID(created["id"])
    for unit, first in zip(UNITS, range(0, len(people), 2), strict=True):
        entries.enter_members(Call(SYSTEM), tournament, people[first : first + 2], unit)
    for number in range(1, PLAYED_ROUNDS + 1):
        for match in _draw(tournament, number):
            _upload(match, _hands(match, HANDS))
        rounds.confirm_complete_tables(Call(SYSTEM), tournament)
    _open_round(*_draw(tournament, PLAYED_ROUNDS + 1)[:3])


def _open_round(watched: Match, fouled: Match, on_paper: Match) -> None:
    """A table in the middle of a hand, one with a foul to rule on, and one kept by points."""
    first, second = (as_observed(watched.rules, hand) for hand in _hands(watched, 2))
    _record(watched, first + second[:6])
    _record(fouled, with_a_slip(fouled.rules, _hands(fouled, 1)[0], _BOTS))
    for hand in _hands(on_paper, 2):
        verdict = replay_events(on_paper.rules, hand).hands[0].verdict()
        _record(
            on_paper, [{"type": "result", "deltas": [*verdict.deltas], "winner": verdict.winner}]
        )


def _draw(tournament: UUID, number: int) -> list[Match]:
    draft = drawing.draw_round(Call(SYSTEM), tournament, number, f"demo-{number}")
    drawn = rounds.publish_round(Call(SYSTEM), tournament, number, draft["version"])
    return [Match.objects.get(stream=match) for match in drawn["matches"]]


def _hands(match: Match, count: int) -> list[list[Event]]:
    return list(simulate_hands(match.rules, count, f"{_BOTS}/{match.round}/{match.table}"))


def _upload(match: Match, hands: Sequence[Sequence[Event]]) -> None:
    events = (event for hand in hands for event in hand)
    lines = write_record(match.rules, [""] * match.rules.seats, events)
    gameplay.upload_record(Call(SYSTEM), match.stream, "".join(lines).encode())


def _record(match: Match, events: Sequence[Event]) -> None:
    for event in events:
        gameplay.record_move(Call(SYSTEM), match.stream, event)
