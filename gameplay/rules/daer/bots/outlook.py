"""A hand's own prospects after each choice: its ways to win, weighed by their chances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gameplay.rules.daer.bots.beliefs import Beliefs, Figures, counts_of
from gameplay.rules.daer.bots.plans import PARTS, Plans, plans_for, unpacked
from gameplay.rules.daer.bots.worth import traits_of, values_of
from gameplay.rules.daer.cards import KINDS, ONE, Kind, Pile
from gameplay.rules.daer.columns import Column, concealed_sets
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.winning import Claim, best_win

MOST_LACKING = 6
# Longer plans count for little, and are many times as many. They are sought while the shorter are
# fewer than this: with winning plans of two lengths, of one, and of none.
_FEW_PLANS, _SOME_PLANS, _MANY_PLANS = 15, 200, 1500
_NO_CHANCE = 1e-4
# Eating a kind that the hand holds means laying that copy too (比).
_WITH_BI = 0.6
# A run that takes one of a pair is undone if the third comes, since a peng is compulsory.
_SPLITS_PAIR = 0.35

_NONE = len(KINDS)
_LACKS = np.array([_NONE if part.lacks is None else part.lacks for part in PARTS])
_KIND_OF = np.array([part.column.kind if part.column else "" for part in PARTS])
_IS_CHI, _IS_PAIR = _KIND_OF == "chi", _KIND_OF == "pair"
_USES = np.array([counts_of(part.used) for part in PARTS])
_SPLITS = (_USES == 1) * 1.0
# Three bits for each kind.
_USED = _USES @ (1 << 3 * np.arange(len(KINDS)))


class Holding(NamedTuple):
    held: Pile
    laid: tuple[Column, ...]
    # The kinds that it may not eat, and whether it must claim a card before it may win.
    passed: frozenset[Kind]
    locked: bool = False


class Outlook(NamedTuple):
    # By the number of cards lacking, from 1: the chances of its plans, added up.
    chances: Figures
    # The same over all plans, with each chance times the plan's value, or times itself.
    worth: float
    squares: float
    # By kind: the chances of the plans that lack it.
    wanted: Figures
    # The share of `worth` from plans with ten reds, and with none; and the hu to expect.
    hong: float
    wu: float
    hu: float
    waits: dict[Kind, Win]
    # The most cards that any plan sought could lack.
    depth: int


class _Weighed(NamedTuple):
    plans: Plans
    lacking: Figures
    values: Figures
    hu: Figures
    reds: Figures


def outlooks(
    rules: HouseRules,
    beliefs: Beliefs,
    holding: Holding,
    discards: Sequence[Kind | None],
    far: bool = True,
) -> list[Outlook]:
    """One for each discard; None is no discard. Unless `far`, only the shortest plans count."""
    plans, lacking, values, plan_hu, reds = _winning_plans(rules, holding, far)
    held = counts_of(holding.held)
    chance, last = _chances_of_parts(beliefs, held, holding.passed)
    # Any one of the lacking cards may come last, and a winning card may come from any seat.
    weights = chance[plans].prod(0) * last[plans].sum(0) / lacking
    used, lacks = _USED[plans].sum(0), _LACKS[plans]
    needs = np.zeros((len(weights), _NONE + 1))
    needs[np.arange(len(weights)), lacks] = 1
    if discards[0] is None:
        shares = weights[None]
    else:
        kinds = np.array(discards)
        # A discarded kind is passed, so it can come back only as the winning card.
        again = 1 - 0.6 * needs.T[kinds] * (lacking > 1)
        shares = (used >> 3 * kinds[:, None] & 7 < held[kinds, None]) * weights * again
    steps = lacking[:, None] == np.arange(1, MOST_LACKING + 1)
    figures = [values, weights, values * (reds >= 10), values * (reds == 0), plan_hu]
    sums = shares @ np.column_stack([*figures, steps, needs[:, :_NONE]])
    close = (shares > 0) @ (needs[:, :_NONE] * (lacking == 1)[:, None])
    found, depth = [], int(lacking.max(initial=0))
    for card, row, near in zip(discards, sums, close, strict=True):
        worth, squares, hong, wu, hu = row[:5].tolist()
        chances, wanted = row[5 : 5 + MOST_LACKING], row[5 + MOST_LACKING :]
        rest = holding.held - (0 if card is None else ONE[card])
        waits = {
            kind: win
            for kind in np.flatnonzero(near).tolist()
            if (win := best_win(rules, Claim(rest, holding.laid, kind, "draw", None)))
        }
        whole, total = worth or 1.0, float(chances.sum()) or 1.0
        found.append(
            Outlook(
                chances, worth, squares, wanted, hong / whole, wu / whole, hu / total, waits, depth
            )
        )
    return found


def _winning_plans(rules: HouseRules, holding: Holding, far: bool) -> _Weighed:
    """The shortest plans that would win, and those a card longer."""
    held, laid = holding.held, holding.laid
    settled = (*laid, *concealed_sets(held))
    levels, searched, lengths = [], 0, 0
    for lacking in range(1 + holding.locked, MOST_LACKING + 1):
        found = plans_for(held, laid, lacking, rules.min_hu)
        searched += len(found)
        if not found and lacking < MOST_LACKING:
            continue
        plans = unpacked(found)
        traits = traits_of(plans, settled)
        values = values_of(rules, traits, settled)
        wins = np.flatnonzero(values)
        figures = (np.full(len(wins), lacking), values[wins], traits.hu[wins], traits.reds[wins])
        levels.append((plans[:, wins], *figures))
        lengths += bool(lengths or len(wins))
        enough = (_MANY_PLANS, _SOME_PLANS if far else 0, _FEW_PLANS)[min(lengths, 2)]
        if searched > enough:
            break
    return _Weighed(*(np.concatenate(each, -1) for each in zip(*levels, strict=True)))


def _chances_of_parts(
    beliefs: Beliefs, held: np.ndarray, passed: frozenset[Kind]
) -> tuple[Figures, Figures]:
    """Each part's chance of being made whole, and how much likelier that is as the last."""
    eatable = beliefs.eatable * np.array([1, _WITH_BI, 0, 0, 0])[held]
    eatable[list(passed)] = 0
    arrives = np.append(beliefs.arrives, 1)[_LACKS]
    # The third or fourth of a kind must make its set, even as the winning card.
    as_last = arrives * np.where((_IS_CHI | _IS_PAIR) & (np.append(held, 0)[_LACKS] > 1), 0.1, 1)
    claimed = np.where(_IS_CHI, np.append(eatable, 1)[_LACKS], arrives * ~_IS_PAIR)
    claimed = np.where(_LACKS == _NONE, 1, claimed + _NO_CHANCE)
    intact = np.exp(_SPLITS @ np.log1p(-_SPLITS_PAIR * beliefs.arrives * (held == 2)))
    return claimed * intact, as_last / claimed * (_LACKS != _NONE)
