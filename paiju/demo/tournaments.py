"""The demo's two tournaments: a finished cup, and an open that is in its third round."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from gameplay.matches import commands as gameplay
from gameplay.matches.corrections import correct_points
from gameplay.models import Match
from gameplay.rules.protocol import Event
from gameplay.rules.registry import DEFAULT_GAME
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate_hands, with_a_slip
from ledger.store import SYSTEM, CommandContext
from paiju.demo.games import upload_hands
from tournaments.entries import commands
from tournaments.formats.regulations import regulations_from
from tournaments.rounds import commands as rounds
from tournaments.rounds import drawing
from tournaments.setup import commands as setup

TITLE = "示例公开赛 Demo Open"
CUP_TITLE = "示例杯 Demo Cup"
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

CUP = {"hands": 2, "stages": [{"kind": "knockout", "advance": 2}]}
CUP_PLAYERS = 8

# Their keys fix the tournaments' ids, by which the tour finds them.
CREATE_OPEN, CREATE_CUP = CommandContext(SYSTEM, "demo-open"), CommandContext(SYSTEM, "demo-cup")
_BOTS = "demo"


def play_cup(club: UUID, people: list[UUID]) -> None:
    """Its first table has a foul that was penalised, and its second a correction."""
    cup = _create(CREATE_CUP, club, CUP_TITLE, CUP)
    commands.enter_members(CommandContext(SYSTEM), cup, people[:CUP_PLAYERS])
    fouled, corrected = publish_draw(cup, 1)
    first, second = _hands(fouled, 2)
    slipped = with_a_slip(fouled.rules, first, _BOTS)
    foul = replay_events(fouled.rules, slipped).hands[0].verdict().fouls[0]
    penalty = {"type": "penalty", "seat": foul.seat, "foul": foul.code}
    _upload(fouled, [[*slipped[: foul.line], penalty], [second[0] | {"carry": {}}, *second[1:]]])

    right, other = (_as_points(corrected, hand) for hand in _hands(corrected, 2))
    miscopied = {"type": "result", "deltas": [-points for points in right["deltas"]]}
    hand = UUID(gameplay.record_move(CommandContext(SYSTEM), corrected.stream, miscopied)["hand"])
    _record(corrected, [other])
    reason = "正负号抄反了 The signs were copied the wrong way round"
    correct_points(CommandContext(SYSTEM), corrected.stream, hand, right, reason)
    rounds.confirm_complete_tables(CommandContext(SYSTEM), cup)

    (final,) = publish_draw(cup, 2)
    _upload(final, list(simulate_hands(final.rules, 2, f"{_BOTS}/final")))
    rounds.confirm_complete_tables(CommandContext(SYSTEM), cup)
    setup.finish_tournament(CommandContext(SYSTEM), cup)


def play_open(club: UUID, people: list[UUID]) -> None:
    tournament = _create(CREATE_OPEN, club, TITLE, REGULATIONS)
    for unit, first in zip(UNITS, range(0, len(people), 2), strict=True):
        commands.enter_members(CommandContext(SYSTEM), tournament, people[first : first + 2], unit)
    for number in range(1, PLAYED_ROUNDS + 1):
        for match in publish_draw(tournament, number):
            _upload(match, _hands(match, HANDS))
        rounds.confirm_complete_tables(CommandContext(SYSTEM), tournament)
    _open_round(*publish_draw(tournament, PLAYED_ROUNDS + 1)[:3])


def _open_round(watched: Match, fouled: Match, on_paper: Match) -> None:
    """A table in the middle of a hand, one with a foul to rule on, and one scored by points."""
    first, second = (as_observed(watched.rules, hand) for hand in _hands(watched, 2))
    _record(watched, first + second[:6])
    _record(fouled, with_a_slip(fouled.rules, _hands(fouled, 1)[0], _BOTS))
    _record(on_paper, [_as_points(on_paper, hand) for hand in _hands(on_paper, 2)])


def _create(ctx: CommandContext, club: UUID, title: str, plan: dict[str, Any]) -> UUID:
    regulations = regulations_from({"game": DEFAULT_GAME.id, **plan})
    return UUID(setup.create_tournament(ctx, club, title, regulations, public=True)["id"])


def _as_points(match: Match, hand: Sequence[Event]) -> Event:
    verdict = replay_events(match.rules, hand).hands[0].verdict()
    return {"type": "result", "deltas": [*verdict.deltas], "winner": verdict.winner}


def publish_draw(tournament: UUID, number: int) -> list[Match]:
    draft = drawing.draw_round(CommandContext(SYSTEM), tournament, number, f"demo-{number}")
    drawn = rounds.publish_round(CommandContext(SYSTEM), tournament, number, draft["version"])
    return [Match.objects.get(stream=match) for match in drawn["matches"]]


def _hands(match: Match, count: int) -> list[list[Event]]:
    return list(simulate_hands(match.rules, count, f"{_BOTS}/{match.round}/{match.table}"))


def _upload(match: Match, hands: Sequence[Sequence[Event]]) -> None:
    upload_hands(match.stream, match.rules, hands)


def _record(match: Match, events: Sequence[Event]) -> None:
    for event in events:
        gameplay.record_move(CommandContext(SYSTEM), match.stream, event)
