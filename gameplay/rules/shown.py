"""A hand that was scored from its winning hand alone."""

from collections.abc import Mapping, Sequence
from typing import Any

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.rules.protocol import Event, Hand, Key, Rules
from gameplay.rules.verdicts import Verdict

NOBODY = phrase("Nobody")
WINNER = Key("winner", "seat", phrase("Winner"))
WINNER_IF_ANY = WINNER._replace(
    required=False, nobody=NOBODY, hint=phrase("Nobody, if the stock ran out.")
)
DISCARDER = Key(
    "discarder",
    "seat",
    phrase("Who discarded the winning card"),
    required=False,
    nobody=NOBODY,
    hint=phrase("Nobody, if it came from the stock."),
)


def require(shown: Mapping[str, Any], key: Key) -> None:
    if key.name not in shown:
        raise Refused("missing_key", phrase("Fill in “%(field)s” for this move.", field=key.label))


def require_all(given: Mapping[str, Any], keys: Sequence[Key]) -> None:
    for key in keys:
        if key.required:
            require(given, key)


def impossible(cause: Phrase) -> Refused:
    return Refused("impossible_claim", cause)


def check_claim(shown: Mapping[str, Any]) -> None:
    """For the games that are won by completing a hand."""
    if "winner" not in shown:
        if shown.get("hand") or "discarder" in shown:
            raise impossible(phrase("Choose the winner."))
    elif shown.get("discarder") == shown["winner"]:
        raise impossible(phrase("The winner can't have discarded the winning card."))


def no_win(why: Phrase | None) -> Refused:
    cause = phrase("%(why)s Check the cards. If they are right, call the referee.", why=why)
    return Refused("no_win", cause)


class ShownHand:
    """The hand, with the explanation that its result's `winning_hand` gives."""

    def __init__(self, rules: Rules, hand: Hand, result: Event) -> None:
        self._hand = hand
        try:
            judged = judge_shown(rules, result["winning_hand"], hand.opening().get("carry", {}))
        except Refused:
            judged = None
        # The points that were recorded stand, whatever later rules make of the cards.
        self._judged = judged if judged and list(judged.deltas) == result["deltas"] else None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._hand, name)

    def verdict(self) -> Verdict:
        verdict = self._hand.verdict()
        if self._judged and verdict.outcome == "entered":
            return self._judged._replace(fouls=verdict.fouls)
        return verdict


def judge_shown(rules: Rules, shown: Mapping[str, Any], carry: Mapping[str, Any]) -> Verdict:
    if rules.game.winning_hand is None:
        raise impossible(
            phrase("%(game)s is recorded by its moves or its points.", game=rules.game.name)
        )
    return rules.game.winning_hand.judge(rules, shown, carry)
