"""What a player would say of one choice beside another, for each cause that may part them.

A comparison gives None unless the cards bear it out.
"""

from collections.abc import Callable
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.bots.candidates import (
    Candidate,
    completing,
    is_fresh,
    may_give_set,
    went_by,
)
from gameplay.rules.daer.bots.causes import Cause
from gameplay.rules.daer.bots.estimating import RUNS_GIVEN, SETS_GIVEN
from gameplay.rules.daer.bots.maxims import eats_fresh, keeps_red, sheds_small
from gameplay.rules.daer.bots.nearness import kept_by
from gameplay.rules.daer.cards import NAMES, Kind
from gameplay.rules.daer.columns import PENG
from gameplay.rules.daer.patterns import tier_patterns

# Of what a hand's plans are worth, the share by which two must differ to name a pattern.
_CLEAR_SHARE = 0.25
_MOST_NAMED = 3
# Among a line's inputs: that a rival pengs its card, that the next seat eats it, and for what hu.
_PENG, _CHI, _CHI_HU = SETS_GIVEN.start, RUNS_GIVEN.start, RUNS_GIVEN.start + 1


class Comparison(NamedTuple):
    """It is said with the better choice, or with the worse."""

    of_better: Phrase
    of_worse: Phrase


def _danger(good: Candidate, bad: Candidate) -> Comparison | None:
    less, more = _percent(good.estimate.risk), _percent(bad.estimate.risk)
    if bad.discard is None or good.estimate.risk >= bad.estimate.risk or less == more:
        return None
    card = NAMES[bad.discard]
    if good.discard is None:
        told = phrase("%(card)s wins for a rival about %(risk)s of the time", card=card, risk=more)
        return Comparison(_after_eating(card, told), told)

    def risks(first: Kind, risk: str, second: Kind, other: str) -> Phrase:
        return phrase(
            "%(card)s wins for a rival about %(risk)s of the time, and %(rival)s %(other)s",
            card=NAMES[first],
            risk=risk,
            rival=NAMES[second],
            other=other,
        )

    safer = risks(good.discard, less, bad.discard, more)
    maxim = eats_fresh(good, bad) or keeps_red(good, bad)
    return Comparison(_under(maxim, safer), risks(bad.discard, more, good.discard, less))


def _sets(good: Candidate, bad: Candidate) -> Comparison | None:
    if bad.discard in (None, good.discard) or not may_give_set(bad):
        return None
    assert bad.discard is not None
    rival = NAMES[bad.discard]
    may_give = phrase("%(card)s may give a rival a peng or zhao", card=rival)
    if good.discard is None:
        return Comparison(_after_eating(rival, may_give), may_give)
    names = {"card": NAMES[good.discard], "rival": rival}
    if is_fresh(bad.table, bad.discard) and went_by(good.table, good.discard):
        told = phrase("%(card)s has gone by unclaimed, while %(rival)s is fresh", **names)
        return Comparison(_under(eats_fresh(good, bad), told), told)
    less, more = PENG[good.discard].hu, PENG[bad.discard].hu
    if less < more and may_give_set(good):
        told = phrase(
            "a rival's peng of %(rival)s scores %(more)s hu, and of %(card)s only %(less)s",
            **names,
            more=more,
            less=less,
        )
        return Comparison(_under(keeps_red(good, bad) or sheds_small(good, bad), told), told)
    told = phrase("%(rival)s is likelier than %(card)s to give a rival a peng", **names)
    return Comparison(told, told) if good.gives(_PENG) < bad.gives(_PENG) else None


def _runs(good: Candidate, bad: Candidate) -> Comparison | None:
    is_likelier, is_richer = (good.gives(each) < bad.gives(each) for each in (_CHI, _CHI_HU))
    if bad.lets_go is None or bad.lets_go == good.lets_go or not (is_likelier or is_richer):
        return None
    rival, maxim = NAMES[bad.lets_go], phrase("block the next seat")
    told = phrase("the next seat may eat %(card)s", card=rival)
    if good.discard is None:
        return Comparison(_after_eating(rival, told), told)
    if bad.discard is None:
        return Comparison(_under(maxim, phrase("left alone, %(fact)s", fact=told)), told)
    if is_likelier:
        told = phrase(
            "the next seat is likelier to eat %(rival)s than %(card)s",
            card=NAMES[good.discard],
            rival=rival,
        )
    else:
        told = phrase("the next seat may eat %(card)s for hu", card=rival)
    return Comparison(_under(maxim, told), told)


def _speed(good: Candidate, bad: Candidate) -> Comparison | None:
    found = _by_nearness(good, bad)
    if good.nearness.claims == 0 or good.line.holding != bad.line.holding:
        return found or _by_chance(good, bad)
    found = found or _by_columns(good, bad) or _by_partners(good, bad) or _by_chance(good, bad)
    if found and good.is_lone and not bad.is_lone:
        alone = phrase("%(card)s goes with no other card", card=NAMES[good.discard or 0])
        return found._replace(of_better=_under(phrase("lone cards first"), alone))
    return found


def _by_nearness(good: Candidate, bad: Candidate) -> Comparison | None:
    near, far = good.nearness, bad.nearness
    if near.claims == 0 < far.claims:
        return Comparison(
            phrase("it would not wait after %(rival)s", rival=bad.name),
            phrase("it would wait after %(rival)s", rival=good.name),
        )
    if near.claims == 1 < far.claims:
        return Comparison(
            phrase("%(rival)s is slower", rival=bad.name),
            phrase("it is slower, since after %(rival)s one claim would do", rival=good.name),
        )
    if near.claims != far.claims or near.copies <= far.copies:
        return None
    fewer, more = (
        {"rival": bad.name, "count": far.copies},
        {"rival": good.name, "count": near.copies},
    )
    if near.claims == 0:
        return Comparison(
            phrase("%(rival)s leaves only %(count)s to win on", **fewer),
            phrase("%(rival)s leaves %(count)s to win on", **more),
        )
    return Comparison(
        phrase("%(rival)s leaves only %(count)s to claim", **fewer),
        phrase("%(rival)s leaves %(count)s to claim", **more),
    )


def _by_columns(good: Candidate, bad: Candidate) -> Comparison | None:
    left = kept_by(bad.line).held
    broken = [each for each in good.runs if not cards.holds(left, cards.pack(each))]
    if not broken or len(bad.runs) >= len(good.runs):
        return None
    return Comparison(
        phrase("%(rival)s would break up %(column)s", rival=bad.name, column=broken[0]),
        phrase("it breaks up %(column)s", column=broken[0]),
    )


def _by_partners(good: Candidate, bad: Candidate) -> Comparison | None:
    """Names the kinds that the better choice's plans count on far more than the other's do."""
    if bad.discard is None:
        return None
    rival, kept = bad.discard, kept_by(good.line)
    counted, lost = good.line.outlook.wanted, bad.line.outlook.wanted
    least = _CLEAR_SHARE * float(good.line.outlook.chances.sum())
    wanted = [
        kind
        for kind in completing(cards.free_cards(kept.held), rival)
        if counted[kind] > max(least, 2 * lost[kind])
        and cards.count(good.unseen, kind)
        and kind not in kept.passed
        and cards.count(kept.held, kind) < 2 + (kind == rival)
    ]
    if wanted == [rival] and cards.count(kept.held, rival) == 2:
        return Comparison(
            phrase("it keeps the pair of %(card)s for a peng", card=NAMES[rival]),
            phrase("it splits the pair of %(card)s, which could peng", card=NAMES[rival]),
        )
    named = sorted(sorted(wanted, key=lambda kind: -counted[kind])[:_MOST_NAMED])
    values = {"card": NAMES[rival], "kinds": [NAMES[kind] for kind in named]}
    comparison = Comparison(
        phrase("it keeps %(card)s, which makes a column with %(kinds)s", **values),
        phrase("kept, %(card)s would make a column with %(kinds)s", **values),
    )
    return comparison if wanted else None


def _by_chance(good: Candidate, bad: Candidate) -> Comparison | None:
    more, less = _percent(good.estimate.win), _percent(bad.estimate.win)
    if good.estimate.win <= bad.estimate.win or more == less:
        return None
    return Comparison(
        phrase("a win is likelier than after %(rival)s", rival=bad.name),
        phrase("a win is less likely than after %(rival)s", rival=good.name),
    )


def _value(good: Candidate, bad: Candidate) -> Comparison | None:
    rich, poor = good.line.outlook, bad.line.outlook
    for code, pattern, lead in (
        ("hong", phrase("红胡, ten reds"), rich.hong - poor.hong),
        ("wu", phrase("乌胡, no red"), rich.wu - poor.wu),
    ):
        # A hand that waits will take its win, so only what it waits for counts.
        made = {name for win in good.nearness.wins for name in tier_patterns(win.columns, "", None)}
        if lead > _CLEAR_SHARE and (code in made or not good.nearness.wins):
            return Comparison(
                phrase("it plays for %(pattern)s", pattern=pattern),
                phrase(
                    "%(rival)s has the better chance of %(pattern)s",
                    rival=good.name,
                    pattern=pattern,
                ),
            )
    if good.nearness.wins and bad.nearness.wins:
        most, least = (
            max(each.nearness.wins, key=lambda win: (win.value, win.hu)) for each in (good, bad)
        )
        if (
            most.value > least.value
            and most.figure > least.figure
            and most.rules.scoring == "tiers"
        ):
            return _both_ways(_most_hu, good, most.hu, bad, least.hu)
        if most.value > least.value and most.rules.scoring == "mingtang":
            return _both_ways(_most_kai, good, most.value, bad, least.value)
    more, less = f"{good.if_won:.1f}", f"{bad.if_won:.1f}"
    if good.if_won <= bad.if_won or more == less:
        return None
    if poor.worth and round(rich.hu) > round(poor.hu) + 1:
        return _both_ways(_usual_hu, good, round(rich.hu), bad, round(poor.hu))
    return _both_ways(_usual_points, good, more, bad, less)


def _most_hu(**values: object) -> Phrase:
    return phrase("it wins with up to %(own)s hu, and %(rival)s with %(other)s", **values)


def _most_kai(**values: object) -> Phrase:
    return phrase("it wins up to %(own)s kai, and %(rival)s %(other)s", **values)


def _usual_hu(**values: object) -> Phrase:
    return phrase("a win would have about %(own)s hu, and after %(rival)s %(other)s", **values)


def _usual_points(**values: object) -> Phrase:
    return phrase("a win would bring about %(own)s points, and after %(rival)s %(other)s", **values)


def _defence(good: Candidate, bad: Candidate) -> Comparison | None:
    return Comparison(
        phrase("if it does not win, it loses less than after %(rival)s", rival=bad.name),
        phrase("if it does not win, it loses more than after %(rival)s", rival=good.name),
    )


COMPARISONS: dict[Cause, Callable[[Candidate, Candidate], Comparison | None]] = {
    "danger": _danger,
    "sets": _sets,
    "runs": _runs,
    "speed": _speed,
    "value": _value,
    "defence": _defence,
}


def _both_ways(
    say: Callable[..., Phrase], good: Candidate, more: object, bad: Candidate, less: object
) -> Comparison:
    return Comparison(
        say(own=more, rival=bad.name, other=less), say(own=less, rival=good.name, other=more)
    )


def _under(maxim: Phrase | None, fact: Phrase) -> Phrase:
    return phrase("%(maxim)s, as %(fact)s", maxim=maxim, fact=fact) if maxim else fact


def _after_eating(card: str, fact: Phrase) -> Phrase:
    return phrase("eating means discarding %(card)s, and %(fact)s", card=card, fact=fact)


def _percent(chance: float) -> str:
    return f"{chance:.1%}" if chance < 0.01 else f"{chance:.0%}"
