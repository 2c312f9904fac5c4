"""Quick play-outs of Changpai, in which only the seat itself plays.

The other seats are a stream of the unseen cards, and a chance at each draw that one of them wins.
"""

from collections.abc import Sequence
from functools import partial

from gameplay.rules.chance import Chance
from gameplay.rules.changpai.cards import PARTNERS
from gameplay.rules.changpai.solitaire import Solitaire
from gameplay.rules.changpai.solo_run import Coming, SoloRun
from gameplay.rules.changpai.table import SEATS, STOCK, Seat, TableState
from gameplay.rules.changpai.winning import MOST_FAN, counted
from gameplay.rules.protocol import Choice, Lookahead, PlayedOut, PlayOut

# As `simple` bots play: by the sets that a seat has laid, its chance of winning at a draw in each
# fifth of the stock.
_BIG_WINS = (
    (0.002, 0.002, 0.010, 0.019, 0.025),
    (0.004, 0.005, 0.018, 0.026, 0.035),
    (0.012, 0.015, 0.030, 0.032, 0.035),
)
_SMALL_WINS = ((0.003, 0.012, 0.019, 0.019, 0.020), (0.06,) * 5)
# How often such a win has 0 to 4 fan more than the seat shows now.
_MORE_FAN = (0.5, 0.33, 0.13, 0.04, 0)
# Of a hundred cards offered, those that another seat claims before this one could eat them.
_CLAIMED = 30
# Of a hundred cards drawn, those that another seat steals for a set that it lays.
_STOLEN = 12


class ChangpaiLookahead(Lookahead):
    play_outs = 300

    def __init__(
        self, table: TableState, seat: int, choices: Sequence[Choice], is_forfeit: bool
    ) -> None:
        self._table, self._seat, self._choices = table, seat, choices
        self._is_forfeit = is_forfeit
        self._hand = Solitaire(table, seat)
        self._unseen = [card for card, copies in table.spare.items() for _ in range(copies)]
        self._is_opening = table.phase in ("marker", "opening")
        self._discards = seat == (table.dealer if self._is_opening else table.turn)
        # By the cards drawn: the chance that no other seat has won, and the loss to expect by then.
        self._open, self._lost = [1.0] * (table.drawn + 1), [0.0] * (table.drawn + 1)
        others = [self._threat(each) for each in table.seats if each.number != seat]
        for drawn in range(table.drawn, STOCK + 1):
            fifth = drawn * 5 // (STOCK + 1)
            risk = sum(wins[fifth] * value for wins, value in others)
            self._lost.append(self._lost[-1] + self._open[-1] * risk)
            self._open.append(self._open[-1] * (1 - sum(wins[fifth] for wins, _ in others)))

    def favourite(self) -> Choice:
        return max(self._choices, key=self._liking)

    def guess(self, chance: Chance) -> PlayOut:
        table, pile, cards = self._table, chance.shuffled(self._unseen), []
        first = table.offer.seat + 1 if table.offer else self._seat + 1
        if self._is_opening and not self._discards:
            first = table.dealer
        seat, drawn = (first - self._seat) % SEATS, table.drawn
        own_steal = 0 if self._hand.small else None
        # Its sets steal from the pile's other end.
        for card in pile:
            if (drawn := drawn + 1) > STOCK:
                break
            if chance.below(100) < _STOLEN:
                continue
            is_claimed = seat != own_steal and chance.below(100) < _CLAIMED
            cards.append(Coming(card, seat, drawn, is_claimed))
            # Another seat's claim brings a discard, and mostly a steal.
            if not (is_claimed and seat):
                seat = (seat + 1) % SEATS
        return partial(self._play_out, cards, pile[::-1])

    def _play_out(self, cards: Sequence[Coming], steals: list[str], move: Choice) -> PlayedOut:
        table, turn = self._table, SoloRun(self._hand.copy(), steals, self._table.drawn)
        hand, offer = turn.hand, table.offer
        kind = move["type"] if move else None
        hand.dang = hand.dang or kind == "dang"
        value, has_had_turn = None, False
        if kind == "win":
            value = hand.value(offer.card if offer else None)
        elif move and kind == "discard":
            hand.discard(move["card"])
        elif offer:
            value = turn.answer(offer.card, kind, move.get("with") if move else None)
            has_had_turn = bool(move) and offer.seat == (self._seat - 1) % SEATS
            if not move and self._seat in table.eaters(offer):
                turn.let_go(offer.card, is_eater=True)
        else:
            if move and kind == "zhao":
                self._lift(hand, move["card"])
            value = turn.finish(table.steals_due, self._discards, table.may_win)
        if value is None:
            value = turn.play_on(cards, has_had_turn)
        return self._result(hand, value, turn.drawn if value is not None else STOCK + 1)

    def _result(self, hand: Solitaire, value: int | None, drawn: int) -> PlayedOut:
        win = 0.0 if value is None else self._open[drawn]
        shares, own = SEATS - 1, 1.0
        if hand.dang:
            shares, own = 2 * shares, 2
        elif self._table.rules.dang != "off":
            shares, own = shares + 1, 1 + 1 / shares
        gain = 0 if self._is_forfeit else shares * (value or 0)
        return PlayedOut(win * gain - own * self._lost[drawn], win)

    def _lift(self, hand: Solitaire, card: str) -> None:
        if card == self._table.just_stolen:
            hand.no_che.discard(card)
        if self._table.just_stolen in PARTNERS[card]:
            hand.no_chi.discard(card)

    def _liking(self, move: Choice) -> float:
        """Passing is 0."""
        if not move:
            return 0
        hand, kind, card = self._hand, move["type"], move.get("card", "")
        if kind == "zhao":
            lifted = hand.copy()
            self._lift(lifted, card)
            return 3 if (lifted.no_che, lifted.no_chi) != (hand.no_che, hand.no_chi) else -1
        if kind == "che":
            return 2 if hand.would_che(card) else -1
        if kind == "chi":
            return 1 if hand.would_eat_with(card) == move["with"] else -1
        if kind == "discard":
            return 1 if card == hand.cheapest()[1] else 0
        return -1 if kind == "dang" else 4

    def _threat(self, seat: Seat) -> tuple[Sequence[float], float]:
        """Its chances of winning, and the value to expect of that win."""
        is_small = seat.number == self._table.small
        rows = _SMALL_WINS if is_small else _BIG_WINS
        shown = sum(counted((laid.card,) * laid.size, is_small).fan for laid in seat.sets)
        ladder = self._table.rules.ladder
        value = sum(p * ladder[min(shown + more, MOST_FAN)] for more, p in enumerate(_MORE_FAN))
        return rows[min(len(seat.sets), len(rows) - 1)], value
