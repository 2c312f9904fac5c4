"""A phone's queue of taps: taken in order, as far as the first that is refused."""

from typing import Annotated, Any, NamedTuple

import msgspec
from django.utils.translation import gettext

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.appeals.calls import call_referee
from gameplay.scorer import commands
from gameplay.scorer.forms import SignForm, form_for, labels_of
from gameplay.scorer.pad import Pad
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


def take(pad: Pad, queue: Queue) -> Taken:
    if queue.call and not pad.match.confirmed:
        call_referee(CommandContext(pad.viewer.actor, queue.call), pad.match.stream)
    position = queue.position
    for saved, tap in enumerate(queue.taps):
        form, answer = _run(pad, position, tap)
        if answer is None:
            return Taken(saved, position, _errors(form))
        position = answer["position"]
    return Taken(len(queue.taps), position)


def _run(pad: Pad, position: str, tap: Tap) -> tuple[CommandForm, Answer | None]:
    rules, data = pad.match.rules, {**tap.fields, "key": tap.key, "expected": ""}
    if tap.type in labels_of(rules.game):
        move = form_for(tap.type, pad.viewer, data)
        return move, move.run(
            pad.viewer.actor, lambda ctx, _: commands.record(ctx, pad, position, move.move())
        )
    if tap.type == "sign":
        sheet = SignForm(data, pad.viewer)
        return sheet, sheet.run(
            pad.viewer.actor,
            lambda ctx, got: commands.sign(ctx, pad, position, got["seat"], sheet.totals_seen()),
        )
    form = CommandForm(data)
    if tap.type != "undo":
        form.add_error(None, gettext("You may not do this."))
    return form, form.run(pad.viewer.actor, lambda ctx, _: commands.undo(ctx, pad, position))


def _errors(form: CommandForm) -> str:
    boxes = [f"{box.label}: {error}" for box in form for error in box.errors]
    return " ".join([*map(str, form.non_field_errors()), *boxes])
