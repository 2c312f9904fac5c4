"""A phone's queue of taps: taken in order, as far as the first that is refused."""

from typing import Annotated, Any, NamedTuple

import msgspec
from django.utils.translation import gettext

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.appeals.calls import call_referee
from gameplay.scorer import commands
from gameplay.scorer.forms import SignForm, form_for, labels_of
from gameplay.scorer.scorers import Scorer
from ledger.forms import CommandForm
from ledger.store import Answer, CommandContext

# The page sends a longer queue in parts.
MOST_TAPS = 50


class Tap(msgspec.Struct):
    key: str
    type: str
    fields: dict[str, str] = {}


class Queue(msgspec.Struct):
    position: str
    taps: Annotated[list[Tap], msgspec.Meta(max_length=MOST_TAPS)]
    # The key of a call for the referee, which waits behind nothing.
    call: str = ""


class Taken(NamedTuple):
    saved: int
    # After the last tap that was saved.
    position: str
    refusal: str = ""


def read_queue(sent: dict[str, Any]) -> Queue:
    try:
        return msgspec.convert(sent, Queue)
    except msgspec.ValidationError:
        raise Refused("invalid", phrase("The request could not be read.")) from None


def take(scorer: Scorer, queue: Queue) -> Taken:
    if queue.call and not scorer.match.confirmed:
        call_referee(CommandContext(scorer.actor, queue.call), scorer.match.stream)
    position = queue.position
    for saved, tap in enumerate(queue.taps):
        form, answer = _run(scorer, position, tap)
        if answer is None:
            return Taken(saved, position, _errors(form))
        position = answer["position"]
    return Taken(len(queue.taps), position)


def _run(scorer: Scorer, position: str, tap: Tap) -> tuple[CommandForm, Answer | None]:
    rules, data = scorer.match.rules, {**tap.fields, "key": tap.key, "expected": ""}
    if tap.type in labels_of(rules.game, scorer.is_referee):
        move = form_for(tap.type, rules, scorer.names, scorer.is_referee, data)
        return move, move.run(
            scorer.actor, lambda ctx, _: commands.record(ctx, scorer, position, move.move())
        )
    if tap.type == "sign":
        sheet = SignForm(data, rules=rules, names=scorer.names)
        return sheet, sheet.run(
            scorer.actor,
            lambda ctx, got: commands.sign(ctx, scorer, position, got["seat"], sheet.totals_seen()),
        )
    form = CommandForm(data)
    if tap.type != "undo":
        form.add_error(None, gettext("You may not do this."))
    return form, form.run(scorer.actor, lambda ctx, _: commands.undo(ctx, scorer, position))


def _errors(form: CommandForm) -> str:
    boxes = [f"{box.label}: {error}" for box in form for error in box.errors]
    return " ".join([*map(str, form.non_field_errors()), *boxes])
