"""One bot against others, in points a hand.

Every deal is played once with the bot in each seat, so that most of the cards' luck cancels. The
standard error is taken over deals.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from gameplay.bots.levels import LEVELS, advise, bot_at
from gameplay.rules.chance import Chance
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Bot, Choice, Observation, Rules
from gameplay.rules.registry import DEFAULT_GAME, GAMES, rules_for
from gameplay.rules.simulation import play_out

FEWEST_CASES = 200


class Played(NamedTuple):
    points: int
    won: bool
    # At each of its decisions, the chance of winning that the bot gave its choice.
    forecasts: list[float]


def at_random(seen: Observation, chance: Chance) -> Choice:
    return chance.pick(seen.choices())


def played(rules: Rules, level: str, rival: Bot, seed: str) -> Iterator[Played]:
    deal = rules.game.shuffle(rules.options, rules.seats, 0, Chance(seed))
    for seat in range(rules.seats):
        forecasts: list[float] = []

        def bot(seen: Observation, chance: Chance, forecasts: list[float] = forecasts) -> Choice:
            best = advise(seen, level, chance)[0]
            # A win that is there for the taking would flatter the forecasts.
            if best.win is not None and best.win < 1:
                forecasts.append(best.win)
            return best.move

        own = at_random if level == "random" else bot
        bots = [own if each == seat else rival for each in range(rules.seats)]
        verdict = play_out(HandInPlay(rules, [deal]), Chance(f"{seed}/play"), bots).hand.verdict()
        yield Played(verdict.deltas[seat], verdict.winner == seat, forecasts)


def calibration(hands: Sequence[Played]) -> Iterator[str]:
    cases = [(forecast, hand.won) for hand in hands for forecast in hand.forecasts]
    if not cases:
        return
    for tenth in range(10):
        among = [case for case in cases if int(10 * case[0]) == tenth]
        if len(among) >= FEWEST_CASES:
            said, won = map(fmean, zip(*among, strict=True))
            yield f"  {len(among):,} forecasts of about {said:.1%}: it won {won:.1%}"
    rate = fmean(won for _, won in cases)
    brier = fmean((forecast - won) ** 2 for forecast, won in cases)
    yield f"  Brier score {brier:.3f}, and a constant's {rate * (1 - rate):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME.id)
    parser.add_argument("--options", type=json.loads, default={})
    parser.add_argument("--seats", type=int, default=3)
    parser.add_argument("--level", choices=[*LEVELS, "random"], default="strong")
    parser.add_argument("--against", choices=LEVELS, default="simple")
    parser.add_argument("--hands", type=int, default=5001)
    parser.add_argument("--seed", default="arena")
    given = parser.parse_args()
    rules = rules_for(given.game, given.options, given.seats)
    deals = [
        list(played(rules, given.level, bot_at(given.against), f"{given.seed}/{number}"))
        for number in range(given.hands // rules.seats)
    ]
    means = [fmean(hand.points for hand in deal) for deal in deals]
    hands = [hand for deal in deals for hand in deal]
    print(
        f"{given.game} {given.options}, {given.seats} seats, {given.level} against "
        f"{given.against}: {fmean(means):+.2f} ± {stdev(means) / len(means) ** 0.5:.2f} "
        f"a hand over {len(hands):,}, winning {fmean(hand.won for hand in hands):.0%}"
    )
    for line in calibration(hands):
        print(line)


if __name__ == "__main__":
    main()
