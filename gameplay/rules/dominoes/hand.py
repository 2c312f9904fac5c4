"""A hand of any domino game: its tiles, its reveals, and how a seat is shown."""

from collections.abc import Container, Mapping, Sequence
from itertools import islice

from frame.phrases import phrase
from gameplay.rules.dominoes.holdings import Holdings
from gameplay.rules.dominoes.tiles import COPIES, in_order
from gameplay.rules.events import with_hands
from gameplay.rules.options import Options
from gameplay.rules.protocol import UNSEEN, Event, SeatView
from gameplay.rules.refereed import RefereedHand
from gameplay.rules.verdicts import Group


class DominoHand(RefereedHand):
    def __init__(
        self,
        options: Options,
        seats: int,
        deal: Event,
        size: int,
        copies: Mapping[str, int] = COPIES,
    ) -> None:
        super().__init__(options, seats, deal)
        self.tiles = Holdings(copies, seats, size, deal)

    def reveal(self, event: Event) -> None:
        held, face_down = event.get("cards", ""), event.get("face_down", "")
        self.tiles.reveal(event["seat"], held.split(), face_down.split())

    def opening(self) -> Event:
        return with_hands(self.deal, self.tiles.dealt())

    def hindsight(self, events: Sequence[Event]) -> list[Event]:
        gone = [iter(holding.gone) for holding in self.tiles.seats]
        known = [self.opening()]
        for event in events[1:]:
            if event["type"] in ("play", "fold"):
                tiles = islice(gone[event["seat"]], len(event["cards"].split()))
                event = {**event, "cards": " ".join(tiles)}
            known.append({key: value for key, value in event.items() if key != "face_down"})
        return known

    def seat_view(self, seat: int, open_seats: Container[int], laid: Sequence[Group]) -> SeatView:
        holding = self.tiles.seats[seat]
        held = holding.held if seat in open_seats else None
        return SeatView(
            role=phrase("Dealer") if seat == self.dealer else None,
            held=holding.count,
            concealed=None if held is None else in_order(held),
            laid=[group for group in laid if group.cards],
            dead="",
            passed="",
            waiting=(),
            unnamed=holding.gone.count(UNSEEN),
        )

    def folded(self, seat: int, places: Sequence[int], open_seats: Container[int]) -> str:
        gone = self.tiles.seats[seat].gone
        return " ".join(gone[place] if seat in open_seats else UNSEEN for place in places)
