"""Fit the Da'er bot's networks by play, and write them to its `weights.py`.

Each round plays with the networks so far, and then fits them to the latest rounds' hands. A rival's
danger is learnt from the cards that it really held. A seat's prospects are learnt from how the hand
ended, blended with the estimates at its later decisions, as in TD(λ).
"""

import argparse
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gameplay.rules.chance import Chance
from gameplay.rules.daer.bots import estimating, network
from gameplay.rules.daer.bots.beliefs import Figures
from gameplay.rules.daer.bots.estimating import Line, Model, Reading, prospects_of
from gameplay.rules.daer.bots.network import Networks, chance_of
from gameplay.rules.daer.cards import KINDS
from gameplay.rules.daer.game import DaerHand
from gameplay.rules.daer.judging import declined_win
from gameplay.rules.daer.table import TableState
from gameplay.rules.daer.winning import Claim, best_win
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Choice, Observation, Rules
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import play_out
from tools.training import train, untrained

WEIGHTS = Path(estimating.__file__).with_name("weights.py")
SCORINGS = ("tiers", "mingtang")
SEATS = (3, 3, 3, 4, 2, 3, 4, 2)
INPUTS = {"danger": 26, "prospects": 47}
# How often a rival is `simple`, and how often a choice is made at random, to learn what follows.
SIMPLE_RIVALS = 0.8
EXPLORING = 0.02
LAMBDA = 0.6


class Batch(NamedTuple):
    """What one round's hands showed."""

    # By rival, kind and decision: the inputs, and the value of its win on that card, or 0.
    rivals: Figures
    wins: Figures
    # By decision, each seat's in order: the inputs, and then the columns of `Step`.
    inputs: Figures
    steps: Figures


class Step(NamedTuple):
    scale: float
    risk: float
    cost: float
    # The seat's points, whether it won, whether this discard lost, and whether it was the last.
    points: float = 0
    won: bool = False
    fatal: bool = False
    last: bool = False


class Learner:
    """A seat that plays by the model, and notes what it saw."""

    def __init__(self, model: Model, play: HandInPlay, is_new: bool) -> None:
        self.model, self.play, self.is_new = model, play, is_new
        self.rivals: list[Figures] = []
        self.wins: list[list[int]] = []
        self.inputs: list[Figures] = []
        self.steps: list[Step] = []
        self.decided_at = 0

    def __call__(self, seen: Observation, chance: Chance) -> Choice:
        choices = seen.choices()
        if choices[0] and choices[0]["type"] in ("win", "long"):
            return choices[0]
        assert isinstance(seen.hand, DaerHand)
        assert isinstance(self.play.hand, DaerHand)
        reading = estimating.read(self.model, seen.hand.table, seen.seat, choices)
        ranked = np.argsort(-self._points(reading))
        row = ranked[chance.below(len(ranked)) if chance.below(1000) < 1000 * EXPLORING else 0]
        line: Line = reading.lines[row]
        # A claim's discard is a decision of its own, and is noted then.
        if not line.choice or line.choice["type"] == "discard":
            self.inputs.append(reading.inputs[row])
            self.steps.append(Step(reading.scale[row], reading.risk[row], reading.cost[row]))
            self.decided_at = len(self.play.events) if line.choice else 0
        if line.choice and line.choice["type"] == "discard":
            self.rivals += list(reading.rivals)
            self.wins += [wins_of(self.play.hand.table, each) for each in reading.beliefs.rivals]
        return line.choice

    def finish(self, seat: int) -> None:
        verdict, events = self.play.hand.verdict(), self.play.events
        if self.steps:
            fatal = verdict.outcome == "win" and len(events) == self.decided_at + 2
            self.steps[-1] = self.steps[-1]._replace(
                points=verdict.deltas[seat], won=verdict.winner == seat, fatal=fatal, last=True
            )

    def _points(self, reading: Reading) -> Figures:
        if self.is_new:
            return np.array([line.outlook.worth for line in reading.lines])
        _, gain, loss = prospects_of(self.model.prospects, reading.inputs, reading.scale).mean(1)
        points: Figures = (1 - reading.risk) * (gain - loss) - reading.risk * reading.cost
        return points


def wins_of(table: TableState, seat: int) -> list[int]:
    held, timing = table.held(seat) or 0, None if table.offers else "di"
    claims = (Claim(held, table.seats[seat].laid, kind, "discard", timing) for kind in KINDS)
    values = [win.value if (win := best_win(table.rules, claim)) else 0 for claim in claims]
    return [0] * len(KINDS) if any(values) and declined_win(table, seat, held) else values


def played(scoring: str, model: Model, hands: int, seed: str, is_new: bool) -> Batch:
    learners = [each for number in range(hands) for each in _hand(
        rules_for("daer", {"scoring": scoring}, SEATS[number % len(SEATS)]),
        model, Chance(f"{seed}/{number}"), is_new,
    )]  # fmt: skip
    return Batch(
        np.concatenate([rows for each in learners for rows in each.rivals], dtype=np.float32),
        np.concatenate([values for each in learners for values in each.wins], dtype=np.float32),
        np.array([row for each in learners for row in each.inputs], np.float32),
        np.array([step for each in learners for step in each.steps], float),
    )


def _hand(rules: Rules, model: Model, chance: Chance, is_new: bool) -> Iterator[Learner]:
    deal = rules.game.shuffle(rules.options, rules.seats, chance.below(rules.seats), chance)
    play = HandInPlay(rules, [deal])
    learners = {
        seat: Learner(model, play, is_new)
        for seat in range(rules.seats)
        if seat == 0 or chance.below(100) >= 100 * SIMPLE_RIVALS
    }
    play_out(play, chance, [learners.get(n, rules.game.simple_choice) for n in range(rules.seats)])
    for seat, learner in learners.items():
        learner.finish(seat)
        yield learner


def fitted(model: Model, batch: Batch, random: np.random.Generator) -> Model:
    wins = batch.wins
    # Most cards win for nobody. A fifth of those, weighed five times, teach as much.
    kept = np.flatnonzero((wins > 0) | (random.random(len(wins)) < 0.2))[-600_000:]
    danger = train(model.danger, batch.rivals[kept], _danger_slopes(wins[kept]), 3, random)
    prospects, steps = model.prospects, Step(*batch.steps.T)
    safe = np.flatnonzero(steps.fatal == 0)
    for _ in range(4):
        targets = _returns(prospects, batch.inputs, steps)[:, safe]
        slopes = _prospect_slopes(targets, batch.steps[safe, 0])
        prospects = train(prospects, batch.inputs[safe], slopes, 4, random)
    return Model(danger, prospects)


def _danger_slopes(wins: Figures) -> Callable[[Figures, np.ndarray], Figures]:
    usual = wins[wins > 0].mean()

    def slopes(outputs: Figures, rows: np.ndarray) -> Figures:
        value = wins[rows]
        chance = (chance_of(outputs[..., 0]) - (value > 0)) * np.where(value > 0, 1, 5)
        size = (np.exp(outputs[..., 1]) - value) * (value > 0) / usual
        return np.stack([chance, size], -1)

    return slopes


def _prospect_slopes(targets: Figures, scale: Figures) -> Callable[[Figures, np.ndarray], Figures]:
    """Cross-entropy for the chance, and Poisson's deviance for the two sizes."""
    usual = targets[2].mean()

    def slopes(outputs: Figures, rows: np.ndarray) -> Figures:
        win, gain, loss = targets[:, rows]
        return np.stack(
            [
                chance_of(outputs[..., 0]) - win,
                (win * scale[rows] * np.exp(outputs[..., 1]) - gain) / (2 * usual),
                ((1 - win) * np.exp(outputs[..., 2]) - loss) / usual,
            ],
            -1,
        )

    return slopes


def _returns(prospects: Networks, inputs: Figures, steps: Step) -> Figures:
    """For each decision, once its discard has passed: the win, gain and loss that followed."""
    points, risk = np.asarray(steps.points), np.asarray(steps.risk)
    won, last = np.asarray(steps.won), np.asarray(steps.last) > 0
    ended = np.array([won, points * won, -points * (1 - won)])
    own = prospects_of(prospects, inputs, np.asarray(steps.scale)).mean(1)
    lost = np.array([0 * risk, 0 * risk, risk * steps.cost])
    returns = np.where(last, ended, own)
    for _ in range(12):
        # A discard's risk is known far better than one hand's luck shows it.
        blend = np.where(steps.fatal, own, (1 - LAMBDA) * own + LAMBDA * returns)
        returns = np.where(last, ended, np.roll((1 - risk) * blend + lost, -1, 1))
    return returns


def write(models: dict[str, Model]) -> None:
    lines = ['"""Written by `python -m tools.fit_daer_bot`."""', "", "# fmt: off", "WEIGHTS = {"]
    for scoring, model in models.items():
        lines.append(f'    "{scoring}": (')
        for networks in model:
            lines.append("        (")
            for shape, text in network.stored(networks):
                parts = [f'                "{text[n : n + 80]}"' for n in range(0, len(text), 80)]
                lines += [f"            ({shape},", *parts, "            ),"]
            lines.append("        ),")
        lines.append("    ),")
    WEIGHTS.write_text("\n".join([*lines, "}", ""]), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/daer-bot"))
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--hands", type=int, default=3500)
    parser.add_argument("--scoring", choices=SCORINGS, nargs="+", default=SCORINGS)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    for scoring in given.scoring:
        for number in range(given.rounds):
            _round(given.folder, scoring, number, given.hands)
    latest = {s: max(given.folder.glob(f"{s}-*.model"), default=None) for s in SCORINGS}
    write({scoring: pickle.loads(file.read_bytes()) for scoring, file in latest.items() if file})


def _round(folder: Path, scoring: str, number: int, hands: int) -> None:
    """What an earlier run left in the folder is not made again."""

    def file(of_round: int, kind: str) -> Path:
        return folder / f"{scoring}-{of_round:02}.{kind}"

    if file(number, "model").exists():
        return
    random = np.random.default_rng(number)
    model = (
        pickle.loads(file(number - 1, "model").read_bytes())
        if number
        else Model(
            untrained(2, INPUTS["danger"], 24, [-4, 1], random),
            untrained(4, INPUTS["prospects"], 32, [-0.5, 1, 1], random),
        )
    )
    if not file(number, "hands").exists():
        batch = played(scoring, model, hands if number else hands // 3, f"fit/{number}", not number)
        file(number, "hands").write_bytes(pickle.dumps(tuple(batch)))
    # The first round's estimates of danger were guesses, so it is soon left out.
    kept = range(0 if number < 1 else 1, number + 1)
    batches = [pickle.loads(file(each, "hands").read_bytes()) for each in kept]
    model = fitted(model, Batch(*map(np.concatenate, zip(*batches, strict=True))), random)
    file(number, "model").write_bytes(pickle.dumps(model))
    print(f"{scoring}: round {number + 1} is fitted", flush=True)


if __name__ == "__main__":
    main()
