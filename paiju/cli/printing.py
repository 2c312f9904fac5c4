"""Scores and records, written out for a person."""

from collections.abc import Iterator, Sequence

from frame.phrases import Who, phrase
from gameplay.rules.protocol import Answer, Game
from gameplay.rules.record import Record
from gameplay.rules.verdicts import Score, Verdict
from paiju.cli.console import Console


def answer_lines(answer: Answer, console: Console) -> Iterator[str]:
    if answer.score:
        if answer.can_win:
            yield console.say(phrase("A win."))
        yield from _score_lines(answer.score, (), console)
    elif answer.waiting:
        yield console.say(phrase("The hand is waiting for:"))
        yield from (f"  {wait.card}  {console.say(wait.told)}" for wait in answer.waiting)
    else:
        yield console.say(phrase("Not a win. %(reason)s", reason=answer.reason))
        if answer.waiting is not None:
            yield console.say(phrase("No one card would make it a win."))


def record_lines(record: Record, console: Console) -> Iterator[str]:
    game, names = record.rules.game, record.players
    everyone = [Who(seat) for seat in range(len(names))]
    yield console.say(phrase("%(game)s: %(players)s", game=game.name, players=everyone), names)
    for number, hand in enumerate(record.replay.hands, 1):
        verdict = hand.verdict()
        heading = phrase(
            "Hand %(number)s. %(what)s", number=number, what=game.outcomes[verdict.outcome]
        )
        yield "\n" + console.say(heading)
        yield from _verdict_lines(game, verdict, names, console)
    yield "\n" + console.say(phrase("Totals"))
    yield _points(record.replay.totals(), names, console)


def _verdict_lines(
    game: Game, verdict: Verdict, names: Sequence[str], console: Console
) -> Iterator[str]:
    remarks = []
    if verdict.winner is not None:
        yield "  " + console.say(phrase("Winner: %(seat)s", seat=Who(verdict.winner)), names)
    if verdict.score:
        yield from _score_lines(verdict.score, names, console)
    for line, seat, code in verdict.fouls:
        foul = phrase("foul by %(seat)s: %(foul)s", seat=Who(seat), foul=game.fouls[code].name)
        remarks.append(phrase("Line %(line)s: %(cause)s", line=line, cause=foul))
    if verdict.remark:
        remarks.append(verdict.remark)
    remarks += [payment.told() for payment in verdict.payments]
    yield from ("  " + console.say(each, names) for each in remarks)
    yield _points(verdict.deltas, names, console)


def _score_lines(score: Score, names: Sequence[str], console: Console) -> Iterator[str]:
    groups, patterns, steps = score.explain()
    for name, cards, worth, _ in groups:
        padding = "\u3000" * (4 - len(cards))
        said = f"{console.say(name, names)}  {console.say(worth) if worth else ''}"
        yield f"  {cards}{padding}  {said}"
    yield from (f"  {console.say(name)} ×{factor}" for name, factor in patterns)
    yield from ("  " + console.say(step, names) for step in steps)


def _points(deltas: Sequence[int], names: Sequence[str], console: Console) -> str:
    each = [
        phrase("%(seat)s %(points)s", seat=Who(seat), points=f"{delta:+}" if delta else 0)
        for seat, delta in enumerate(deltas)
    ]
    return "  " + "   ".join(console.say(one, names) for one in each)
