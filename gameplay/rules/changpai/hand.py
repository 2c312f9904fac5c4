"""A hand of Changpai: its moves so far, and the table that they make."""

from collections.abc import Container, Mapping, Sequence

from frame.phrases import Who, phrase
from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.changpai import choices, judging, moves, naming, play, turns
from gameplay.rules.changpai.cards import in_order
from gameplay.rules.changpai.naming import Played
from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.changpai.table import Lessons, TableState
from gameplay.rules.changpai.view import view
from gameplay.rules.events import with_hands
from gameplay.rules.protocol import Choice, Event, Succession, TableView
from gameplay.rules.refereed import hand_over
from gameplay.rules.verdicts import Verdict

_TRIAL_LINE = -1


class ChangpaiHand:
    def __init__(self, rules: HouseRules, deal: Event) -> None:
        self._rules = rules
        self._deal = deal
        self._forfeits: list[int] = deal.get("carry", {}).get("forfeits", [])
        # The deal, or the redeal that took its place, and the moves since.
        self._cards = deal
        self._log: list[Played] = []
        self._table = TableState(rules, deal, {})
        self._informed: TableState | None = None
        self._verdict: Verdict | None = None

    @property
    def over(self) -> bool:
        return self._table.ending is not None

    @property
    def table(self) -> TableState:
        """The table, with every card that came to light known from the moment it was there."""
        if self._informed is None:
            self._informed = self._informed_by(self._table, self._log)
        return self._informed

    @property
    def as_played(self) -> TableState:
        """The table with no hindsight, which a seat that knows its own cards has no use for."""
        return self._table

    def apply(self, event: Event, line: int) -> None:
        if event["type"] == "redeal":
            self._redeal(event)
        elif event.get("face_down"):
            log = naming.with_names(self._log, event["seat"], event["face_down"].split())
            table = self._contradicted_or_played(log)
            play.apply(table, event, line)
            self._table, self._log = table, [*log, Played(line, event, event)]
        else:
            try:
                play.apply(self._table, event, line)
            except Refused:
                self._table = self._played(self._log, {})
                self._informed = None
                raise
            self._log.append(Played(line, event, event))
        self._informed = self._verdict = None

    def verdict(self) -> Verdict:
        if self._verdict is None:
            self._verdict = judging.judge(self.table, self._forfeits)
        return self._verdict

    def succession(self) -> Succession:
        table, verdict, offender = self._table, self.verdict(), None
        if table.ending and verdict.outcome == "foul":
            offender = table.penalties[-1].seat if table.penalties else table.ending[0]["seat"]
        return judging.succession(self._rules, self._forfeits, verdict.winner, offender)

    def next_deal(self, verdict: Verdict) -> Succession:
        return judging.succession(self._rules, self._forfeits, verdict.winner, None)

    def due(self) -> tuple[str, int | None] | None:
        return None if self.over else turns.what_is_due(self._table)

    def legal_moves(self) -> list[Event]:
        return [move for move in moves.legal_moves(self.table) if not self._proves_a_foul(move)]

    def to_act(self) -> list[int]:
        return choices.to_act(self._table)

    def choices(self, seat: int) -> list[Choice]:
        return choices.choices(self._table, seat)

    def resolve(self, answers: Mapping[int, Choice], chance: Chance) -> Event:
        return choices.resolve(self._table, answers, chance)

    def view(self, open_seats: Container[int]) -> TableView:
        seen = view(self.table, open_seats, self._forfeits)
        seats = [
            each._replace(
                unnamed=0 if seat.is_known else naming.unnamed_laid(self._log, seat.number)
            )
            for seat, each in zip(self.table.seats, seen.seats, strict=True)
        ]
        return seen._replace(seats=seats)

    def opening(self) -> Event:
        return self._with_hands(self._deal) if self._cards is self._deal else self._deal

    def hindsight(self, events: Sequence[Event]) -> list[Event]:
        *redealt, dealt = events[: len(events) - len(self._log)]
        known = [
            {key: value for key, value in played.known.items() if key != "face_down"}
            for played in self._log
        ]
        return [*redealt, self._with_hands(dealt), *known]

    def _with_hands(self, deal: Event) -> Event:
        seats = TableState(self._rules, self._cards, self._table.lessons).seats
        hands = [None if seat.blind else " ".join(in_order(seat.sure)) for seat in seats]
        return with_hands(deal, hands)

    def _redeal(self, event: Event) -> None:
        """All four refused the marker. It stays the same hand, with other cards."""
        if self.over:
            raise hand_over()
        play.require_marker(self._table)
        if moves.must_take_marker(self._table):
            cause = phrase(
                "%(seat)s is the small hand and holds a pair, so can't refuse the marker.",
                seat=Who(self._table.small),
            )
            raise Refused("forced_dang", cause)
        cards = {**event, "dealer": self._deal["dealer"]}
        self._table = TableState(self._rules, cards, {})
        self._cards, self._log = cards, []

    def _played(self, log: list[Played], taught: Lessons) -> TableState:
        table = TableState(self._rules, self._cards, taught)
        for line, _, event in log:
            play.apply(table, event, line)
        return table

    def _informed_by(self, table: TableState, log: list[Played]) -> TableState:
        return self._played(log, table.lessons) if table.lessons else table

    def _contradicted_or_played(self, log: list[Played]) -> TableState:
        try:
            return self._played(log, {})
        except Refused as refusal:
            cause = phrase("The face-down cards contradict the play. %(how)s", how=refusal.cause)
            raise Refused("contradiction", cause) from None

    def _proves_a_foul(self, move: Event) -> bool:
        """An unseen hand's chi can show that it could have eaten the same kind before."""
        if move["type"] != "chi" or not self._table.seats[move["seat"]].blind:
            return False
        log = [*self._log, Played(_TRIAL_LINE, move, move)]
        table = self._informed_by(self._played(log, {}), log)
        return any(foul.line == _TRIAL_LINE for foul in table.fouls)
