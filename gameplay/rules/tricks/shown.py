"""The tricks that a hand's points depend on, from what lies on the table at its end."""

from collections.abc import Mapping
from typing import Any

from frame.phrases import Who, phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.dominoes.tiles import SUPREME
from gameplay.rules.protocol import UNSEEN, Key
from gameplay.rules.shown import NOBODY, WINNER, impossible
from gameplay.rules.tricks.combinations import Combination
from gameplay.rules.tricks.hand import Play, Trick, TrickHand

TAKER = WINNER._replace(label=phrase("Took the last trick"))
LAST = Key("last", "cards", phrase("The tiles that took it"))
STACKS = Key(
    "stacks", "counts", phrase("Stacks taken"), hint=phrase("With those of the last trick.")
)
# Only where these change the points.
SUPREME_TAKER = Key(
    "supreme",
    "seat",
    phrase("Took an earlier trick with the supreme"),
    required=False,
    nobody=NOBODY,
)
FOURS = Key("fours", "counts", phrase("Earlier tricks of four tiles"), required=False)
CAUGHT = Key(
    "caught", "seat", phrase("Led the Three that the Six caught"), required=False, nobody=NOBODY
)

_UNNAMED_TILE = Combination((UNSEEN,), "single", 0)
_UNNAMED_FOUR = Combination((UNSEEN,) * 4, "family", 0)


def lay_out(hand: TrickHand, shown: Mapping[str, Any]) -> TrickHand:
    """`hand` is as it was dealt. Tricks that score nothing by themselves are left out."""
    winner, stacks, due = shown["winner"], shown["stacks"], hand.tiles.seats[0].count
    if sum(stacks) != due:
        raise impossible(
            phrase("The stacks must add up to %(due)s, not %(sum)s.", due=due, sum=sum(stacks))
        )
    earlier = []
    if "supreme" in shown:
        earlier.append(Play(shown["supreme"], _held(hand, " ".join(SUPREME))))
    for seat, count in enumerate(shown.get("fours", ())):
        earlier += [Play(seat, _UNNAMED_FOUR)] * min(count, due)
    last = [Play(winner, _held(hand, shown["last"]) if "last" in shown else _UNNAMED_TILE)]
    if "supreme" in shown and set(last[0].combination.tiles) & set(SUPREME):
        raise impossible(phrase("The supreme's tiles can't take two tricks."))
    for seat, count in enumerate(stacks):
        if count < sum(len(play.combination.tiles) for play in earlier + last if play.seat == seat):
            raise impossible(
                phrase("%(seat)s has too few stacks for those tricks.", seat=Who(seat))
            )
    if "caught" in shown:
        if shown["last"] != "24" or shown["caught"] == winner:
            raise impossible(phrase("Only another seat's single Six catches the Three."))
        last.insert(0, Play(shown["caught"], _held(hand, "12")))
    hand.taken = [*(Trick([play]) for play in earlier), Trick(last)]
    hand.stacks = list(stacks)
    return hand


def _held(hand: TrickHand, cards: str) -> Combination:
    combination = hand.combination_of(cards.split())
    if not hand.tiles.may_hold(hand.dealer, combination.tiles):
        raise impossible(phrase("“%(cards)s” can't be played together here.", cards=Cards(cards)))
    return combination
