"""Each choice in a sentence: where it leaves the hand, and what parts it from its rival.

A good choice's rival is the best of those that are clearly worse. Any other's is the best choice.
"""

from collections.abc import Sequence
from functools import reduce

from frame.phrases import Phrase, phrase
from gameplay.rules.daer.bots.candidates import Candidate
from gameplay.rules.daer.bots.causes import Cause, causes_of
from gameplay.rules.daer.bots.comparing import COMPARISONS, Comparison
from gameplay.rules.daer.bots.estimating import Estimate, Model
from gameplay.rules.daer.cards import NAMES
from gameplay.rules.daer.fouls import Conduct
from gameplay.rules.daer.judging import judge_win
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.table import TableState
from gameplay.rules.protocol import Advice, Choice

_MISTAKE: dict[Cause, str] = {
    "danger": "dangerous",
    "sets": "loose",
    "runs": "loose",
    "speed": "slower",
    "value": "smaller_win",
    "defence": "loose",
}
_OF_THE_DISCARD = ("danger", "sets", "runs")
# A cause is named only if it is at least this share of the greatest.
_LEAST_SHARE = 0.5


def with_reasons(
    model: Model, table: TableState, seat: int, found: Sequence[Estimate], advice: Sequence[Advice]
) -> list[Advice]:
    """`advice` is `found`, rounded."""
    if _type_of(found[0].choice) == "long":
        told = phrase("A long must be laid before play begins")
        return [each._replace(reason=told) for each in advice]
    if any(Conduct(table, seat).fouls()):
        told = phrase("This seat has fouled and can't win")
        return [each._replace(reason=told) for each in advice]
    decision = _Decision(model, table, seat, found, advice)
    return [decision.explained(place) for place in range(len(found))]


class _Decision:
    def __init__(
        self,
        model: Model,
        table: TableState,
        seat: int,
        found: Sequence[Estimate],
        advice: Sequence[Advice],
    ) -> None:
        self._model, self._table, self._seat = model, table, seat
        self._found, self._advice = found, advice
        self._types = [_type_of(each.choice) for each in found]
        self._names = [self._name_of(each) for each in found]
        self._candidates = {
            place: Candidate(table, seat, each, self._names[place])
            for place, each in enumerate(found)
            if each.line
        }
        best = advice[0].points or 0
        self._fine = [
            place
            for place, each in enumerate(advice)
            if round(best - (each.points or 0), 2) <= each.error
        ]

    def explained(self, place: int) -> Advice:
        if place in self._fine:
            mistake, clauses = None, [self._over_the_worse(place), self._or_another(place)]
        else:
            mistake, against = self._under_the_best(place)
            clauses = [against]
        if standing := self._standing(place, is_alone=not clauses[0]):
            clauses.insert(0, standing)
        why = reduce(_joined, filter(None, clauses))
        reason = phrase("%(move)s: %(reason)s", move=self._in_full(place), reason=why)
        return self._advice[place]._replace(reason=reason, mistake=mistake)

    def _over_the_worse(self, place: int) -> Phrase | None:
        worse = (each for each in range(place + 1, len(self._found)) if each not in self._fine)
        rival = next(worse, None)
        if rival is None or self._types[place] == "win":
            return None
        if self._types[rival] == "win":
            points = f"{self._found[rival].points:.0f}"
            return phrase("it should bring more than the %(points)s of winning now", points=points)
        return self._compared(place, rival)[1].of_better

    def _or_another(self, place: int) -> Phrase | None:
        other = next((each for each in self._fine if each != place), None)
        if other is None:
            return None
        return phrase("%(other)s is about as good, so either is fine", other=self._names[other])

    def _under_the_best(self, place: int) -> tuple[str, Phrase]:
        if "win" in self._types[:place]:
            points = f"{self._found[self._types.index('win')].points:.0f}"
            return "declined_win", phrase("it lets a sure %(points)s points go", points=points)
        if self._types[place] == "win":
            return "smaller_win", phrase("%(rival)s should bring more", rival=self._names[0])
        cause, comparison = self._compared(0, place)
        by_type = {("pass", "chi"): "ate", ("chi", "pass"): "passed"}
        mistake = by_type.get((self._types[0], self._types[place]), _MISTAKE[cause])
        if mistake == "slower" and self._candidates[place].nearness.claims == 0:
            mistake = "fewer_waits"
        return mistake, comparison.of_worse

    def _compared(self, better: int, worse: int) -> tuple[Cause, Comparison]:
        good, bad = self._candidates[better], self._candidates[worse]
        shares = causes_of(self._model, good.estimate, bad.estimate)
        greatest = next(iter(shares))
        for cause, share in shares.items():
            is_large = share >= _LEAST_SHARE * shares[greatest]
            if is_large and (comparison := COMPARISONS[cause](good, bad)):
                if cause in _OF_THE_DISCARD and self._types[better] == self._types[worse] == "chi":
                    comparison = Comparison(*map(_with_its_discard, (bad, good), comparison))
                return cause, comparison
        return greatest, Comparison(
            phrase("all told, it should bring more than %(rival)s", rival=bad.name),
            phrase("%(rival)s should bring more", rival=good.name),
        )

    def _standing(self, place: int, is_alone: bool) -> Phrase | None:
        """Of a hand that is far from waiting, it is said only if there is nothing else to say."""
        if place not in self._candidates:
            win = judge_win(self._table, self._seat, self._table.held(self._seat) or 0, [])
            assert isinstance(win, Win)
            points = f"{self._found[place].points:.0f}"
            return phrase("%(hu)s hu, for %(points)s points", hu=win.hu, points=points)
        candidate = self._candidates[place]
        if candidate.line.holding.locked:
            return phrase("it may not win until it has claimed another card")
        claims, kinds, count, _ = candidate.nearness
        named = [NAMES[kind] for kind in kinds]
        if claims == 0 == count:
            return phrase("it waits for %(kinds)s, but every copy has been seen", kinds=named)
        if claims == 0:
            return phrase("it waits for %(kinds)s, with %(count)s unseen", kinds=named, count=count)
        if claims == 1:
            return phrase(
                "it waits once it claims any of %(kinds)s, with %(count)s unseen",
                kinds=named,
                count=count,
            )
        far = phrase("it needs at least %(count)s claims to wait", count=claims)
        return far if is_alone else None

    def _name_of(self, estimate: Estimate) -> Phrase:
        choice = estimate.choice
        if choice is None:
            if "win" in self._types:
                return phrase("not winning")
            return phrase("not eating") if "chi" in self._types else phrase("passing")
        card = choice.get("card")
        return {
            "win": phrase("winning"),
            "discard": phrase("discarding %(card)s", card=card),
            "chi": phrase("eating %(melds)s", melds=choice.get("melds")),
            "peng": phrase("the peng of %(card)s", card=card),
            "zhao": phrase("the zhao of %(card)s", card=card),
        }[choice["type"]]

    def _in_full(self, place: int) -> Phrase:
        """A claim is judged with the discard that would follow it."""
        candidate, name = self._candidates.get(place), self._names[place]
        if candidate is None or candidate.discard is None or self._types[place] == "discard":
            return name
        return phrase(
            "%(claim)s, then discarding %(card)s", claim=name, card=NAMES[candidate.discard]
        )


def _type_of(choice: Choice) -> str:
    return choice["type"] if choice else "pass"


def _with_its_discard(rival: Candidate, fact: Phrase) -> Phrase:
    if rival.discard is None:
        return fact
    return phrase(
        "%(rival)s means discarding %(card)s, and %(fact)s",
        rival=rival.name,
        card=NAMES[rival.discard],
        fact=fact,
    )


def _joined(first: Phrase, second: Phrase) -> Phrase:
    return phrase("%(first)s; %(second)s", first=first, second=second)
