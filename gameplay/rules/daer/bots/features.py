"""A position as the networks read it. Every figure is of about the size of 1."""

from math import log

import numpy as np

from gameplay.rules.daer import cards
from gameplay.rules.daer.bots.beliefs import Beliefs, Figures
from gameplay.rules.daer.bots.outlook import Holding, Outlook
from gameplay.rules.daer.cards import KINDS, ONE, Kind
from gameplay.rules.daer.columns import CHI_WITH, PENG, ZHAO
from gameplay.rules.daer.table import TableState

_RED = np.array([*map(cards.is_red, KINDS)], float)
_PENG_HU = np.array([each.hu for each in PENG], float)
_ZHAO_HU = np.array([each.hu for each in ZHAO], float)
# Each way to eat: the card, the two that it goes with, and the column's hu.
_EATEN, _FIRST, _SECOND, _EATEN_HU = np.array(
    [
        (kind, *map(cards.KIND.get, cards.unpack(column.pile - ONE[kind])), column.hu)
        for kind in KINDS
        for column in CHI_WITH[kind]
    ]
).T
_BY_EATEN = np.eye(len(KINDS))[_EATEN]
_TINY = 1e-5


def rival_features(table: TableState, beliefs: Beliefs, place: int) -> Figures:
    """By kind: what tells whether that rival would win on it."""
    rival, holds = beliefs.rivals[place], beliefs.holds[place]
    state = table.seats[rival]
    hu, reds = sum(each.hu for each in state.laid), sum(each.reds for each in state.laid)
    lacks = table.rules.min_hu - hu
    gone_by, discarded, waited = np.zeros(len(KINDS)), np.zeros(len(KINDS)), 0
    for offer in table.offers:
        if offer.seat == rival and not offer.drawn:
            discarded[offer.card] = 1
            gone_by[:], waited = 0, 0
        elif offer.closed is not None:
            gone_by[offer.card], waited = 1, waited + 1
    partners = _partners(holds)
    columns = [
        *holds[:, 1:4].T * [[2], [3], [6]],
        np.log(holds[:, 1:4].T + 0.01).sum(0) / 6,
        partners @ _BY_EATEN,
        (partners * _EATEN_HU) @ _BY_EATEN / 3,
        (partners * (lacks <= _EATEN_HU)) @ _BY_EATEN,
        holds[:, 2] * _PENG_HU / 2,
        holds[:, 2] * (lacks <= _PENG_HU) * 3,
        _RED,
        _PENG_HU / 5,
        gone_by,
        discarded,
        # What a seat has thrown away, it had little use for the neighbours of.
        (discarded[_FIRST] + discarded[_SECOND]) @ _BY_EATEN / 3,
    ]
    whole = [
        state.concealed / 8 - 1.5,
        min(hu, 45) / 10,
        max(min(lacks, 20), 0) / 10,
        reds / 5,
        reds == 0,
        len(state.laid) / 3,
        any(each.is_four for each in state.laid),
        any(each.kind == "chi" and each.hu for each in state.laid),
        min(waited, 12) / 4,
        table.draws_left / 9 - 1,
        not table.offers,
        len(beliefs.rivals) - 1,
    ]
    return np.column_stack([*columns, np.tile(np.array(whole, float), (len(KINDS), 1))])


def table_features(
    table: TableState, beliefs: Beliefs, risks: Figures, values: Figures
) -> list[float]:
    """What is the same after every choice. `risks` and `values` are by rival and kind."""
    found = [table.draws_left / 9 - 1, len(beliefs.rivals) - 1, table.sitter is not None]
    for place in (0, -1):
        state = table.seats[beliefs.rivals[place]]
        threat = float(risks[place] @ beliefs.arrives)
        found += [
            state.concealed / 8 - 1.5,
            min(sum(each.hu for each in state.laid), 45) / 10,
            sum(each.reds for each in state.laid) / 5,
            log(threat + 0.01) / 2 + 1,
            log(float(values[place].mean())) - 1,
        ]
    return found


def release_features(beliefs: Beliefs) -> Figures:
    """By kind: what letting that card go may give the rivals."""
    pairs = sum(holds[:, 2] for holds in beliefs.holds)
    kans = sum(holds[:, 3] for holds in beliefs.holds)
    partners = _partners(beliefs.holds[0])
    return np.column_stack(
        [
            pairs * 2,
            beliefs.holds[-1][:, 2] * 3,
            pairs * _PENG_HU / 2,
            kans * _ZHAO_HU / 2,
            partners @ _BY_EATEN,
            (partners * _EATEN_HU) @ _BY_EATEN / 3,
        ]
    )


def hand_features(
    beliefs: Beliefs, holding: Holding, card: Kind | None, outlook: Outlook, risks: Figures
) -> list[float]:
    total = float(outlook.chances.sum())
    # A card that many plans lack still has to come only once.
    after = outlook.wanted / (beliefs.arrives + _TINY)
    useful = beliefs.arrives * after / (after + 0.5)
    waits = [*outlook.waits]
    comes = beliefs.arrives[waits]
    waited = float(comes.sum())
    paid = float(comes @ [win.value for win in outlook.waits.values()])
    free = cards.free_cards(holding.held - (0 if card is None else ONE[card]))
    return [
        log(total + _TINY) / 3,
        log(total + 0.1),
        *(np.log(outlook.chances[:4] + 0.003) / 3 + 1).tolist(),
        log(outlook.squares + _TINY**2) / 6,
        log(outlook.squares / (total + _TINY) + 0.003) / 2 + 1,
        log(float(useful.sum()) + 0.01) / 2,
        float(useful.sum()) / 2,
        float(outlook.wanted.max()) / (total + _TINY),
        total == 0,
        outlook.depth / 2 - 1,
        np.count_nonzero(outlook.chances) / 2,
        log(value_of(outlook)) - 1,
        outlook.hong,
        outlook.wu,
        outlook.hu / 10 - 2,
        waited > 0,
        waited,
        2 * (1 - float((1 - comes).prod())),
        float(beliefs.unseen[waits].sum()) / 4,
        log(paid / waited / value_of(outlook)) if waited else 0,
        cards.size(free) / 6 - 2,
        cards.pairs_in(free).bit_count() / 3,
        # The cards that it keeps may have to go later.
        float(risks.sum(0)[list(cards.kinds_in(free))].sum()) * 2,
    ]


def value_of(outlook: Outlook) -> float:
    return outlook.worth / float(outlook.chances.sum()) if outlook.worth else 2.0


def _partners(holds: Figures) -> Figures:
    """For each way to eat, the chance that a rival has the two cards free."""
    free = holds[:, 1] + holds[:, 2]
    return np.where(_FIRST == _SECOND, holds[_FIRST, 2], free[_FIRST] * free[_SECOND])
