"""The demo's collection: three of its hands, with invented notes on what the engine sees there."""

from uuid import UUID

from frame.previews import PreviewRequired
from gameplay.hand_collections.commands import create_collection, publish_collection
from gameplay.matches.club_hands import ClubHand, ended_hands
from gameplay.models import Hand, Match
from gameplay.move_notes.commands import publish_notes, write_note
from gameplay.replay.stepping import step_through
from ledger.store import SYSTEM, CommandContext

TITLE = "示例牌谱集 Demo Collection"
INTRODUCTION = (
    "从示例比赛中选出的几盘：先看怎样听牌、胡牌，再看一次犯规。牌由机器人打出，人物和批注均为虚构。"
    "\n\nA few hands from the demo's tournaments: two wins, then a foul. Bots played them, and the "
    "people and the notes are invented."
)
WAITING = (
    "到这一步，赢家已经听牌。数一数桌上的牌，看看要等的牌还剩几张。"
    "\n\nThe winner is waiting from here on. Count how many of those cards are still to come."
)
WINNING = (
    "等的牌来了。对照结算，看看这一盘的分是怎样算出来的。"
    "\n\nThe card has come. Compare the table with the score, and see how it adds up."
)
FOUL = (
    "这一步犯了规。请在回放里退一步，想想本该怎样打。"
    "\n\nThis move is a foul. Step back in the replay, and think what should have been played."
)
WINS = 2


def gather_collection(club: UUID) -> None:
    matches = Match.objects.filter(club=club, confirmed=True).exclude(tournament=None)
    rows = list(Hand.objects.filter(stream__in=matches.values("stream")))
    wins = sorted((row for row in rows if row.score), key=_worth, reverse=True)[:WINS]
    fouled = [row for row in rows if row.fouls][:1]
    chosen = [row.id for row in (*wins, *fouled)]
    notes = [
        UUID(write_note(CommandContext(SYSTEM), hand.match.stream, hand.id, move, text)["id"])
        for hand in ended_hands(club, chosen).values()
        for move, text in _notes_on(hand).items()
    ]
    publish_notes(CommandContext(SYSTEM), club, dict.fromkeys(notes, True))
    made = create_collection(CommandContext(SYSTEM), club, TITLE, INTRODUCTION, chosen)
    try:
        publish_collection(CommandContext(SYSTEM), UUID(made["id"]))
    except PreviewRequired as preview:
        publish_collection(CommandContext(SYSTEM, accepts=preview.token), UUID(made["id"]))


def _worth(hand: Hand) -> tuple[int, str]:
    """Equal ones are told apart by their scores, so that every demo has the same hands."""
    return max(hand.deltas), repr(hand.score)


def _notes_on(hand: ClubHand) -> dict[int, str]:
    if hand.row.fouls:
        return {hand.row.fouls[0]["move"]: FOUL}
    winner = hand.row.winner or 0
    notes: dict[int, str] = {}
    for step, played in step_through(hand.match.rules, hand.recorded.moves):
        if played.over:
            return notes | {step.number: WINNING}
        if not played.view([winner]).seats[winner].waiting:
            notes = {}
        elif not notes:
            notes = {step.number: WAITING}
    return notes
