"""Whether cards win, and for how many tuo 坨 and fan 番."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.changpai.cards import (
    COPIES,
    DING,
    FAN_CARDS,
    FU,
    KINDS,
    PARTNERS,
    RED,
    in_order,
)
from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.protocol import Wait
from gameplay.rules.verdicts import Explanation, Group

BIG_GROUPS, SMALL_GROUPS = 9, 3
SMALL_TUO = 5
DANG_TUO = 2
TUO_FOR_A_FAN = 30
MOST_FAN = 4

Meld = Sequence[str]


class Claim(NamedTuple):
    # With the winning card.
    hand: Sequence[str]
    melds: Sequence[Meld]
    small: bool
    dang: bool


class Counted(NamedTuple):
    cards: Meld
    tuo: int
    fan: int = 0


class Win(NamedTuple):
    groups: Sequence[Counted]
    tuo: int
    fan: int
    value: int
    remarks: Sequence[Phrase]

    def as_json(self) -> dict[str, Any]:
        groups = [{"cards": " ".join(g.cards), "tuo": g.tuo, "fan": g.fan} for g in self.groups]
        return {"tuo": self.tuo, "fan": self.fan, "value": self.value, "groups": groups}

    def explain(self) -> Explanation:
        groups = [
            Group(
                phrase("%(tuo)s tuo", tuo=group.tuo),
                " ".join(group.cards),
                phrase("%(fan)s fan", fan=group.fan) if group.fan else None,
            )
            for group in self.groups
        ]
        return Explanation(groups, (), [*self.remarks, phrase("In all: %(sum)s.", sum=self.told())])

    def told(self) -> Phrase:
        return phrase(
            "%(tuo)s tuo, %(fan)s fan, value %(value)s",
            tuo=self.tuo,
            fan=self.fan,
            value=self.value,
        )


def pair_off(cards: Sequence[str]) -> tuple[list[Meld], list[str]]:
    """Groups of 14 pips, and the cards left over. Which partner a card takes changes no score."""
    groups: list[Meld] = []
    loose: list[str] = []
    for card in in_order(cards):
        partner = next((other for other in loose if other in PARTNERS[card]), None)
        if partner:
            loose.remove(partner)
            groups.append((partner, card))
        else:
            loose.append(card)
    return groups, loose


def tuo_needed(rules: HouseRules, small: bool, dang: bool) -> int:
    return SMALL_TUO if small else rules.min_tuo + DANG_TUO * dang


def judge_claim(rules: HouseRules, claim: Claim) -> Win | Phrase:
    """The win, or why it is none."""
    pairs, loose = pair_off(claim.hand)
    if loose:
        return phrase("Without a partner to make 14: %(cards)s.", cards=Cards(" ".join(loose)))
    melds, due = [*claim.melds, *pairs], SMALL_GROUPS if claim.small else BIG_GROUPS
    if len(melds) != due:
        return phrase("This hand needs %(due)s groups, and has %(has)s.", due=due, has=len(melds))
    groups = [counted(meld, claim.small) for meld in melds]
    remarks: list[Phrase] = []
    if claim.small and all(len(meld) == 2 for meld in melds) and any(DING in m for m in melds):
        groups, remark = _swung(groups)
        remarks.append(remark)
    tuo, fan = sum(group.tuo for group in groups), sum(group.fan for group in groups)
    needed = tuo_needed(rules, claim.small, claim.dang)
    if tuo < needed:
        if not claim.small:
            return phrase("%(tuo)s tuo are too few: it needs %(due)s.", tuo=tuo, due=needed)
        if any(group.tuo and not RED.isdisjoint(group.cards) for group in groups):
            return phrase("The small hand needs 5 tuo or no red card, and has %(tuo)s.", tuo=tuo)
        remarks.append(phrase("The small hand wins with no red card."))
    if tuo >= TUO_FOR_A_FAN and not claim.small:
        fan += 1
        remarks.append(phrase("30 tuo or more add 1 fan."))
    if fan > MOST_FAN:
        fan = MOST_FAN
        remarks.append(phrase("The cap is 4 fan."))
    return Win(groups, tuo, fan, rules.ladder[fan], remarks)


def waits(rules: HouseRules, claim: Claim) -> Iterator[Wait]:
    """The cards that would complete a hand that is one short."""
    loose = pair_off(claim.hand)[1]
    own = [*claim.hand, *(card for meld in claim.melds for card in meld)]
    for card in KINDS:
        if len(loose) == 1 and card in PARTNERS[loose[0]] and own.count(card) < COPIES:
            win = judge_claim(rules, claim._replace(hand=[*claim.hand, card]))
            if isinstance(win, Win):
                yield Wait(card, {"any": win}, win.told())


def counted(meld: Meld, small: bool) -> Counted:
    if len(meld) == 2:
        return Counted(meld, sum(card in RED for card in meld))
    card, fourth = meld[0], len(meld) - 3
    tuo = (8 if card in RED else 4) + 2 * fourth
    if card in FAN_CARDS:
        return Counted(meld, tuo, (3 if small else 1) + fourth)
    return Counted(meld, tuo, 1 + fourth if small else 0)


def _swung(groups: list[Counted]) -> tuple[list[Counted], Phrase]:
    """丁斧两边甩: as two reds if that reaches 5, and otherwise as two blacks."""

    def counting(tuo: int) -> list[Counted]:
        return [g._replace(tuo=tuo) if FU in g.cards else g for g in groups]

    if sum(group.tuo for group in counting(2)) >= SMALL_TUO:
        return counting(2), phrase("Ding with Axe counts as two reds.")
    return counting(0), phrase("Ding with Axe counts as two blacks.")
