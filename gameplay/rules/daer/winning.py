"""Whether cards win, and the best way to arrange them."""

from collections.abc import Iterator
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import KINDS, NAMES, ONE, Kind, Pile
from gameplay.rules.daer.columns import CHI, KAN, PAIR, PENG, ZHAO, Column, concealed_sets
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.patterns import mingtang_patterns, tier_patterns
from gameplay.rules.daer.score import Win
from gameplay.rules.protocol import Wait

COLUMNS = 7
LEAST_KAI = 2

Columns = tuple[Column, ...]

_STARTING_AT = tuple(
    tuple(column for column in CHI.values() if cards.lowest(column.pile) == kind) for kind in KINDS
)


class Claim(NamedTuple):
    held: Pile
    laid: Columns
    card: Kind | None
    source: str
    timing: str | None


def best_win(rules: HouseRules, claim: Claim) -> Win | None:
    wins = [
        win
        for win in _scored(rules, claim)
        if win.hu >= rules.min_hu and (rules.scoring == "tiers" or win.multiplier >= LEAST_KAI)
    ]
    if len(wins) > 1:
        return max(wins, key=lambda win: (win.value, win.multiplier, win.hu))
    if wins:
        return wins[0]
    return _win_by_sets(rules, claim) if claim.card is None else None


def why_no_win(rules: HouseRules, claim: Claim) -> Phrase:
    hu = max((win.hu for win in _scored(rules, claim)), default=None)
    if hu is not None and hu < rules.min_hu:
        return phrase(
            "The columns make only %(hu)s hu, and a win needs %(least)s.", hu=hu, least=rules.min_hu
        )
    if hu is not None:
        return phrase("The hand has no mingtang, and a win needs at least 2 kai.")
    if claim.card is not None and any(_scored(rules._replace(win_claims_set=False), claim)):
        return phrase(
            "%(card)s must make its peng or zhao, and the rest then makes no seven columns.",
            card=NAMES[claim.card],
        )
    total = cards.size(claim.held + sum(column.pile for column in claim.laid))
    total += claim.card is not None
    if total <= 20:
        return phrase("%(total)s cards are too few for seven columns.", total=total)
    return phrase("The cards do not make seven columns.")


def waits(rules: HouseRules, held: Pile, laid: Columns) -> list[Wait]:
    """听牌: the cards that would win, leaving aside the patterns of timing."""
    own = held + sum(column.pile for column in laid)
    found = []
    for card in KINDS:
        if cards.count(own, card) == 4:
            continue
        # Most cards make no columns, and only a laid peng lets that depend on their source.
        if PENG[card] not in laid and not any(
            _scored(rules, Claim(held, laid, card, "draw", None))
        ):
            continue
        scores = {
            source: win
            for source in ("discard", "draw", "own_draw")
            if (win := best_win(rules, Claim(held, laid, card, source, None)))
        }
        if scores:
            found.append(Wait(NAMES[card], scores, _tell_wait(scores)))
    return found


def _tell_wait(scores: dict[str, Win]) -> Phrase:
    told = {
        source: phrase("%(hu)s hu, value %(value)s", hu=win.hu, value=win.value)
        for source, win in scores.items()
    }
    # Whatever wins on a discard wins on a draw too, unless it must then join a laid peng.
    ways = [told["discard"]] if "discard" in told else []
    if "draw" not in told:
        return phrase("%(score)s on a discard only", score=ways[0])
    if told["draw"] != told.get("discard"):
        ways.append(phrase("%(score)s if drawn", score=told["draw"]))
    if told["own_draw"] != told["draw"]:
        ways.append(phrase("value %(value)s on the own draw", value=scores["own_draw"].value))
    return phrase("%(ways)s", ways=ways)


def _scored(rules: HouseRules, claim: Claim) -> Iterator[Win]:
    for fixed, free in _placings(rules, claim):
        needs_pair = any(column.is_four for column in fixed)
        if cards.size(free) != 3 * (COLUMNS - len(fixed)) - needs_pair:
            continue
        for rest in _split(free, needs_pair):
            columns = fixed + rest
            hu = sum(column.hu for column in columns)
            if rules.scoring == "tiers":
                patterns = tier_patterns(columns, claim.source, claim.timing)
            else:
                patterns = mingtang_patterns(columns, hu, claim.timing)
            yield Win.of(rules, columns, hu, patterns)


def _placings(rules: HouseRules, claim: Claim) -> list[tuple[Columns, Pile]]:
    """Where the winning card may go: the settled columns, and the free cards left to arrange."""
    held, laid, card, source, _timing = claim
    fixed = laid + concealed_sets(held)
    free = cards.free_cards(held)
    if card is None:
        return [(fixed, free)]
    among_free = (fixed, free + ONE[card])
    copies = cards.count(held, card)
    if copies == 2:
        as_set = ((*fixed, PENG[card]), free - 2 * ONE[card])
    elif copies == 3:
        as_set = (raised_to_zhao(fixed, KAN[card]), free)
    elif rules.peng_upgrade and source != "discard" and PENG[card] in laid:
        as_set = (raised_to_zhao(fixed, PENG[card]), free)
    else:
        return [among_free]
    return [as_set] if rules.win_claims_set else [as_set, among_free]


def raised_to_zhao(columns: Columns, three: Column) -> Columns:
    zhao = ZHAO[cards.lowest(three.pile)]
    return tuple(zhao if column is three else column for column in columns)


def _split(free: Pile, needs_pair: bool) -> list[Columns]:
    """Every way to use up the free cards. The lowest card must begin some column."""
    if not free:
        return [] if needs_pair else [()]
    kind = cards.lowest(free)
    ways = []
    for column in _STARTING_AT[kind]:
        if cards.holds(free, column.pile):
            for rest in _split(free - column.pile, needs_pair):
                ways.append((column, *rest))
    if needs_pair and cards.count(free, kind) >= 2:
        for rest in _split(free - PAIR[kind].pile, False):
            ways.append((*rest, PAIR[kind]))
    return ways


def _win_by_sets(rules: HouseRules, claim: Claim) -> Win | None:
    sets = claim.laid + concealed_sets(claim.held)
    if len(sets) < 5 and sum(column.is_four for column in sets) < 3:
        return None
    return Win.of(rules, sets, sum(column.hu for column in sets), ["tian"])
