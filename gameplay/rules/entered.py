"""A hand known only by its points."""

from collections.abc import Container, Sequence

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.protocol import Event, Rules, Succession, TableView
from gameplay.rules.verdicts import Foul, Verdict, deltas_of, with_penalties


class EnteredHand:
    over = True

    def __init__(self, rules: Rules, result: Event) -> None:
        self._rules = rules
        self._result = result
        self._penalties: list[Foul] = []

    def apply(self, event: Event, line: int) -> None:
        if event["type"] != "penalty":
            cause = phrase(
                "This hand is known only by its points, so it takes no moves or reveals."
            )
            raise Refused("hand_over", cause)
        self._penalties.append(Foul(line, event["seat"], event["foul"]))

    def verdict(self) -> Verdict:
        if not self._penalties:
            return Verdict("entered", tuple(self._result["deltas"]), self._result.get("winner"))
        game, options, seats = self._rules
        payments = game.penalty(options, seats, self._penalties[-1].seat)
        fouls = with_penalties((), self._penalties)
        return Verdict("foul", deltas_of(payments, seats), None, fouls, payments)

    def succession(self) -> Succession:
        offender = self._penalties[-1].seat if self._penalties else None
        return self._rules.game.after_result(self._rules.options, self._result, offender)

    def next_deal(self, verdict: Verdict) -> Succession:
        return self.succession()

    def due(self) -> None:
        return None

    def legal_moves(self) -> list[Event]:
        return []

    def view(self, open_seats: Container[int]) -> TableView:
        return TableView((), (), ())

    def opening(self) -> Event:
        return self._result

    def hindsight(self, events: Sequence[Event]) -> list[Event]:
        return list(events)
