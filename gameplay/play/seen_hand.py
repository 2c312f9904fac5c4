"""A hand as one seat, or an onlooker, has it before them."""

from collections.abc import Sequence
from typing import NamedTuple

from frame.phrases import phrase
from gameplay.rules.observation import NO_SEAT, observation_of
from gameplay.rules.options import Option
from gameplay.rules.protocol import Event, Game, Hand, Rules, SeatView, TableView
from gameplay.rules.refereed import FOUL_POINTS
from gameplay.rules.verdicts import Verdict


class SeenHand(NamedTuple):
    """It holds nothing that its viewer may not know, so no page or route can give that away."""

    rules: Rules
    # `NO_SEAT` for an onlooker.
    seat: int
    events: Sequence[Event]
    table: TableView
    # None while it is being played.
    verdict: Verdict | None = None

    @classmethod
    def in_play(cls, rules: Rules, events: Sequence[Event], seat: int = NO_SEAT) -> "SeenHand":
        """The table is made from the seat's own record, and so from no concealed card."""
        seen = observation_of(rules, events, seat)
        return cls(rules, seat, seen.events, seen.hand.view({seat}))

    @classmethod
    def ended(cls, rules: Rules, events: Sequence[Event], hand: Hand, seat: int) -> "SeenHand":
        table = hand.view(range(rules.seats))
        return cls(rules, seat, events, table if table.seats else _bare(rules), hand.verdict())

    @classmethod
    def before_the_deal(cls, rules: Rules, seat: int) -> "SeenHand":
        """The empty table names its game, and each option that is not the usual one."""
        game, options, _ = rules
        unusual = (
            phrase("%(label)s: %(value)s", label=each.label, value=each.describe(options[each.key]))
            for each in options_in_play(game)
            if options[each.key] != each.default
        )
        return cls(rules, seat, (), _bare(rules)._replace(status=[game.name, *unusual]))

    @property
    def own(self) -> SeatView | None:
        """The viewer's seat, while they hold cards."""
        own = self.table.seats[self.seat] if self.seat != NO_SEAT and not self.verdict else None
        return own if own and own.concealed is not None else None


def options_in_play(game: Game) -> list[Option]:
    """Where only legal choices are offered, nobody fouls."""
    return [each for each in game.options if each.key != FOUL_POINTS]


def _bare(rules: Rules) -> TableView:
    return TableView([SeatView(None, 0, None, (), "", "", ())] * rules.seats, (), ())
