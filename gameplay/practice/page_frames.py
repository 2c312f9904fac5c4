"""A practice table as its page takes it."""

from fractions import Fraction

from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.translation import gettext as _

from frame.numbers import decimal
from frame.phrases import phrase
from gameplay.catalogue.card_drawing import say_with_cards
from gameplay.play.frames import Frame, frame_of
from gameplay.play.seen_hand import SeenHand
from gameplay.practice.table import PLAYER, Table, hint
from gameplay.rules.card_text import with_cards_marked
from gameplay.rules.events import BY_BOT, tell
from gameplay.rules.observation import HandInPlay, seen_by


def names_at(table: Table) -> list[str]:
    bots = [_("Bot %(number)s") % {"number": seat} for seat in range(1, table.setup.seats)]
    return [_("Learner"), *bots]


def frames_since(table: Table, shown: int, address: str) -> list[Frame]:
    """One for each move after the first `shown` that the player sees, and last the present one."""
    rules, events, now = table.setup.rules, table.events, present_frame(table, address)
    totals = table.totals
    if not table.choices:
        deltas = HandInPlay(rules, events).hand.verdict().deltas
        totals = [total - delta for total, delta in zip(totals, deltas, strict=True)]
    seen = [n for n, event in enumerate(events, 1) if n > shown and seen_by(rules, event, PLAYER)]
    earlier = (SeenHand.in_play(rules, events[:count], PLAYER) for count in seen[:-1])
    return [*(_frame(table, each, totals, address) for each in earlier), now]


def present_frame(table: Table, address: str) -> Frame:
    """`address` is the table's own."""
    rules, events = table.setup.rules, table.events
    if table.choices:
        seen = SeenHand.in_play(rules, events, PLAYER)
    else:
        seen = SeenHand.ended(rules, events, HandInPlay(rules, events).hand, PLAYER)
    return _frame(table, seen, table.totals, address, is_asked=True)


def hint_in_words(table: Table) -> dict[str, object]:
    """A game without a coach has no reasons, and so the bot's figures are given."""
    game, advice = table.setup.rules.game, hint(table)
    words = tell(game, advice.move) if advice.move else phrase("Pass")
    if advice.reason:
        words = with_cards_marked(advice.reason, game.kinds)
    elif advice.points is not None:
        words = phrase(
            "%(move)s. The bot tried each choice in many guesses at the unseen cards, "
            "and expects most from this one: about %(points)s points.",
            move=words,
            points=decimal(Fraction(advice.points), 1),
        )
    said = say_with_cards(game, words, names_at(table))
    panel = format_html(
        '<p class="notice advice" role="status"><b>{}</b> · {}</p>', _("Hint"), said
    )
    return {"move": advice.move, "panel": panel}


def _frame(
    table: Table, seen: SeenHand, totals: list[int], address: str, is_asked: bool = False
) -> Frame:
    names, choices = names_at(table), table.choices if is_asked else ()
    sits_out, panel = seen.table.seats[PLAYER].sits_out, ""
    if seen.verdict or sits_out:
        context = {
            "has_ended": bool(seen.verdict),
            "sits_out": sits_out,
            "has_coach": seen.rules.game.coach is not None,
            "address": address,
            "number": table.number,
        }
        panel = render_to_string("practice/panel.html", context)
    # The record marks a bot's moves. Here its name says as much.
    last = {key: value for key, value in seen.events[-1].items() if key != BY_BOT}
    seen = seen._replace(events=[*seen.events[:-1], last])
    heading = _("Practice, hand %(number)s") % {"number": table.number}
    frame = frame_of(seen, names, table.key, totals, table.decision, choices)
    previous = f"{address}hands/{table.number - 1}/" if table.previous else ""
    return frame | {"heading": escape(heading), "panel": panel, "previous": previous}
