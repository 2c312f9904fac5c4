"""What each of a seat's choices may bring: its own plans, against what the rivals may hold."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gameplay.rules.daer import cards, payments
from gameplay.rules.daer.bots import features
from gameplay.rules.daer.bots.beliefs import Beliefs, Figures, beliefs_of
from gameplay.rules.daer.bots.network import Networks, chance_of
from gameplay.rules.daer.bots.outlook import Holding, Outlook, outlooks
from gameplay.rules.daer.cards import KIND, KINDS, Kind
from gameplay.rules.daer.choices import after_claim
from gameplay.rules.daer.fouls import Conduct
from gameplay.rules.daer.judging import declined_win, judge_win
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.table import TableState
from gameplay.rules.protocol import Choice
from gameplay.rules.verdicts import deltas_of

# The networks were fitted under this cap on a mingtang's value.
_USUAL_CAP = 32
# In a line's inputs: what the card that it lets go may give as a peng or zhao, and as a chi.
SETS_GIVEN, RUNS_GIVEN = slice(-8, -4), slice(-4, -2)


class Model(NamedTuple):
    # For a rival and a kind: whether it wins on that card, and the value.
    danger: Networks
    # Once a choice has passed safely: whether the seat wins, its gain if so, and else its loss.
    prospects: Networks


class Line(NamedTuple):
    """A choice, with the discard that would follow it."""

    choice: Choice
    discard: Kind | None
    holding: Holding
    outlook: Outlook


class Reading(NamedTuple):
    """A decision, ready for the networks."""

    beliefs: Beliefs
    lines: list[Line]
    # By rival and kind: the inputs, the chance that it wins on the card, and the value.
    rivals: Figures
    risks: Figures
    values: Figures
    # By line: the inputs, the usual value of its wins, its discard's risk, and what that costs.
    inputs: Figures
    scale: Figures
    risk: Figures
    cost: Figures


class Estimate(NamedTuple):
    choice: Choice
    points: float
    win: float
    # By network. Where they differ over two choices, neither is surely the better.
    spread: Figures
    line: Line | None = None
    # The chance that the discard wins the hand for a rival, and the points lost if it does.
    risk: float = 0
    cost: float = 0
    # The points to expect from winning, and from not winning, once the discard has passed.
    gain: float = 0
    loss: float = 0
    inputs: Figures = np.zeros(0)


def estimates(
    model: Model, table: TableState, seat: int, choices: Sequence[Choice], careful: bool = True
) -> list[Estimate]:
    """Best first. Unless `careful`, it follows the shortest plans, and sees no odds or danger."""
    found: list[Estimate] = []
    if any(choice and choice["type"] == "win" for choice in choices):
        found.append(_winning(model, table, seat))
    others = [choice for choice in choices if not choice or choice["type"] != "win"]
    has_fouled = any(Conduct(table, seat).fouls())
    found += _best_lines(model, read(model, table, seat, others, careful), has_fouled)
    return sorted(found, key=lambda each: -each.points)


def read(
    model: Model, table: TableState, seat: int, choices: Sequence[Choice], careful: bool = True
) -> Reading:
    beliefs = beliefs_of(table, seat) if careful else beliefs_of(table, seat).roughly()
    places = range(len(beliefs.rivals))
    rivals = np.array([features.rival_features(table, beliefs, place) for place in places])
    outputs = model.danger(rivals.reshape(-1, rivals.shape[2])).mean(0).reshape(-1, len(KINDS), 2)
    risks, values = chance_of(outputs[..., 0]), np.exp(outputs[..., 1])
    around = features.table_features(table, beliefs, risks, values)
    released = np.vstack([features.release_features(beliefs), np.zeros(6)])
    risk, cost = risks.sum(0), (risks * _loss_for(table, values)).sum(0) / risks.sum(0)
    if not careful:
        released[:-1], risk, cost = (
            released[:-1].mean(0),
            risk * 0 + risk.mean(),
            cost * 0 + cost.mean(),
        )
    lines = [*_lines(table, seat, beliefs, choices, careful)]
    offer, inputs = table.on_offer, []
    for choice, discard, holding, outlook in lines:
        own_draw = offer is not None and offer.seat == seat
        leaves = offer.card if offer and own_draw and choice is None else discard
        draws_next = offer is not None and choice is None and table.after(offer.seat) == seat
        inputs.append(
            [
                *features.hand_features(beliefs, holding, discard, outlook, risks),
                *around,
                *released[-1 if leaves is None else leaves].tolist(),
                discard is not None,
                draws_next,
            ]
        )
    discards = [len(KINDS) if line.discard is None else line.discard for line in lines]
    scale = np.array([features.value_of(line.outlook) for line in lines])
    return Reading(
        beliefs, lines, rivals, risks, values, np.array(inputs, float), scale,
        np.append(np.minimum(risk, 0.95), 0)[discards], np.append(cost, 0)[discards],
    )  # fmt: skip


def prospects_of(networks: Networks, inputs: Figures, scale: Figures) -> Figures:
    """The chance of winning, the points to expect from that, and those to lose. By network."""
    outputs = networks(inputs)
    win = chance_of(outputs[..., 0])
    return np.array(
        [win, win * scale * np.exp(outputs[..., 1]), (1 - win) * np.exp(outputs[..., 2])]
    )


def _best_lines(model: Model, reading: Reading, has_fouled: bool) -> list[Estimate]:
    win, gain, loss = prospects_of(model.prospects, reading.inputs, reading.scale)
    if has_fouled:
        win, gain, loss = 0 * win, 0 * gain, loss / (1 - win)
    safe = 1 - reading.risk
    spread = safe * (gain - loss) - reading.risk * reading.cost
    points, win, gain, loss = spread.mean(0), safe * win.mean(0), gain.mean(0), loss.mean(0)
    best: dict[int, Estimate] = {}
    for row in np.argsort(-points, kind="stable").tolist():
        line = reading.lines[row]
        if id(line.choice) not in best:
            best[id(line.choice)] = Estimate(
                line.choice, float(points[row]), float(win[row]), spread[:, row], line,
                float(reading.risk[row]), float(reading.cost[row]),
                float(gain[row]), float(loss[row]), reading.inputs[row],
            )  # fmt: skip
    return [*best.values()]


def _lines(
    table: TableState, seat: int, beliefs: Beliefs, choices: Sequence[Choice], far: bool
) -> Iterator[Line]:
    rules, held, offer = table.rules, table.held(seat) or 0, table.on_offer
    conduct = Conduct(table, seat)
    passed = frozenset(each.card for each in table.offers if conduct.has_passed(each.card))
    holding = Holding(held, table.seats[seat].laid, passed)
    if discards := [each for each in choices if each and each["type"] == "discard"]:
        kinds = [KIND[each["card"]] for each in discards]
        found = outlooks(rules, beliefs, holding, kinds, far)
        yield from map(Line, discards, kinds, [holding] * len(kinds), found)
        return
    for choice in choices:
        owed: Sequence[Kind | None] = [None]
        if choice is None and offer:
            locked = bool(declined_win(table, seat, held)) or _wins(table, seat)
            skipped = {offer.card} if len(choices) > 1 else set()
            after = holding._replace(passed=passed | skipped, locked=locked)
        elif choice is None:
            after = holding
        else:
            state = after_claim(table, choice)
            after = Holding((table.dealt[seat] or 0) - state.given, state.laid, passed)
            if state.owes_discard(after.held) and (offer or seat == table.dealer):
                owed = [*cards.kinds_in(cards.free_cards(after.held))]
        for card, outlook in zip(owed, outlooks(rules, beliefs, after, owed, far), strict=True):
            yield Line(choice, card, after, outlook)


def _wins(table: TableState, seat: int) -> bool:
    return isinstance(judge_win(table, seat, table.held(seat) or 0, []), Win)


def _winning(model: Model, table: TableState, seat: int) -> Estimate:
    win, offer = judge_win(table, seat, table.held(seat) or 0, []), table.on_offer
    assert isinstance(win, Win)
    discarder = offer.seat if offer and not offer.drawn else None
    paid = payments.for_win(win, seat, table.playing, table.sitter, discarder)
    points = float(deltas_of(paid, len(table.seats))[seat])
    spread = np.full(len(model.prospects.hidden), points)
    return Estimate({"type": "win", "seat": seat}, points, 1.0, spread, gain=points)


def _loss_for(table: TableState, values: Figures) -> Figures:
    """What a seat gives up when a rival wins so much on its discard."""
    rules = table.rules
    if rules.scoring == "mingtang":
        values = np.minimum(values, rules.cap or _USUAL_CAP)
    elif table.sitter is not None:
        values = values + 1.2
    return values * (len(table.playing) - 1 if rules.discarder_pays else 1)
