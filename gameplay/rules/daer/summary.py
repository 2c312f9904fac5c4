"""Scoring a hand of Da'er from what the winner calls: the tier or the kai, and no cards."""

from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.patterns import TIERS
from gameplay.rules.daer.score import TOP_TIER, tell_tier_value, tier_value
from gameplay.rules.daer.winning import LEAST_KAI
from gameplay.rules.events import DEALER, wrong_value
from gameplay.rules.protocol import Key, Rules
from gameplay.rules.shown import DISCARDER, WINNER_IF_ANY, impossible
from gameplay.rules.verdicts import Explanation

# Without a cap a hand can have more. The form offers no button for one so rare.
_MOST_KAI_OFFERED = 4096

TIER = Key("tier", "number", phrase("Tier"), required=False)
KAI = Key("kai", "number", phrase("Kai"), required=False)
PATTERNS = Key(
    "patterns",
    "marks",
    phrase("Patterns, if any"),
    required=False,
    choices={
        "zimo": phrase("自摸 self-drawn"),
        "hong": phrase("红胡 red"),
        "wu": phrase("乌胡 black"),
        "haidi": phrase("海底 last card"),
        "tian": phrase("天胡 dealt"),
        "di": phrase("地胡 first discard"),
    },
    exclusive=(("hong", "wu"), ("tian", "di", "haidi"), ("tian", "di", "zimo")),
)
KEYS = (TIER, KAI, PATTERNS)


class CalledWin(NamedTuple):
    rules: HouseRules
    # The tier, or the kai.
    figure: int
    patterns: tuple[str, ...] = ()

    @property
    def overcalled(self) -> bool:
        """Without the cards, a call is taken at its word."""
        return False

    @property
    def multiplier(self) -> int:
        if self.rules.scoring == "tiers":
            return prod(TIERS[name].factor for name in self.patterns)
        return self.figure

    @property
    def value(self) -> int:
        if self.rules.scoring == "tiers":
            return tier_value(self.figure, self.multiplier)
        return min(self.figure, self.rules.cap or self.figure)

    def as_json(self) -> dict[str, Any]:
        found = {"patterns": [*self.patterns], "multiplier": self.multiplier, "value": self.value}
        if self.rules.scoring == "tiers":
            return {"tier": self.figure, **found, "self_drawn": "zimo" in self.patterns}
        return found

    def explain(self) -> Explanation:
        if self.rules.scoring == "tiers":
            step = tell_tier_value(self.figure, self.multiplier)
        else:
            step = phrase("Value: %(value)s.", value=self.value)
        return Explanation((), [TIERS[name] for name in self.patterns], [step])


def asks(rules: Rules) -> list[Key]:
    house, after_a_win = HouseRules(**rules.options), ("winner",)
    if house.scoring == "tiers":
        called = [
            TIER._replace(label=phrase("Hu in the hand"), required=True, choices=_tiers()),
            PATTERNS,
        ]
    else:
        named = {str(kai): phrase("%(kai)s kai", kai=kai) for kai in _kai_offered(house.cap)}
        called = [KAI._replace(required=True, choices=named)]
    if house.discarder_pays:
        called.append(DISCARDER._replace(hint=None))
    return [
        DEALER,
        WINNER_IF_ANY._replace(required=True, hint=None, nobody=phrase("Stock ran out")),
        *(key._replace(asked_after=after_a_win) for key in called),
    ]


def is_summary(shown: Mapping[str, Any]) -> bool:
    return any(key.name in shown for key in KEYS)


def called_win(rules: HouseRules, shown: Mapping[str, Any]) -> tuple[CalledWin, int | None]:
    """The win, and whoever discarded its card if that is known."""
    key = TIER if rules.scoring == "tiers" else KAI
    figure, discarder = shown.get(key.name), shown.get("discarder")
    if key is KAI:
        if figure is None or not (figure == rules.cap or _is_kai(figure)):
            raise wrong_value("kai", phrase("2, 4, 8 and so on, or the cap"), figure)
        return CalledWin(rules, figure), discarder
    if figure is None or figure > TOP_TIER:
        wanted = phrase("a whole number from %(low)s to %(high)s", low=1, high=TOP_TIER)
        raise wrong_value("tier", wanted, figure)
    patterns = tuple(sorted(shown.get("patterns", ())))
    for name in patterns:
        if discarder is not None and name in ("zimo", "haidi", "tian"):
            cause = phrase("“%(how)s” is not won on a discard.", how=PATTERNS.choices[name])
            raise impossible(cause)
    if "di" in patterns:
        dealer = shown["dealer"]
        if shown["winner"] == dealer or discarder not in (None, dealer):
            cause = phrase("“%(how)s” does not fit this dealer.", how=PATTERNS.choices["di"])
            raise impossible(cause)
        discarder = dealer
    return CalledWin(rules, figure, patterns), discarder


def _tiers() -> dict[str, Phrase]:
    named = {1: phrase("Up to 20"), TOP_TIER: phrase("51 or more")}
    return {
        str(tier): named.get(tier)
        or phrase("%(low)s–%(high)s", low=10 * tier + 1, high=10 * tier + 10)
        for tier in range(1, TOP_TIER + 1)
    }


def _is_kai(figure: int) -> bool:
    """Every pattern doubles, once or more."""
    return figure >= LEAST_KAI and figure.bit_count() == 1


def _kai_offered(cap: int | None) -> list[int]:
    doubled = (1 << power for power in range(1, _MOST_KAI_OFFERED.bit_length()))
    return [kai for kai in doubled if not cap or kai < cap] + ([cap] if cap else [])
