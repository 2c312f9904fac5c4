"""What finding a day's puzzle costs, and whether play-outs bear its answer out.

The play-outs use no estimate of the `strong` bot's: `simple` plays every seat, in guesses at the
unseen cards, once after the answer and once after the next best card.
"""

import argparse
from datetime import date, timedelta
from statistics import fmean, median, stdev
from time import process_time

from gameplay.lessons.puzzles import Puzzle, puzzle_of
from gameplay.rules.chance import Chance
from gameplay.rules.observation import observation_of, resample
from gameplay.rules.protocol import Rules
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import play_out

FIRST_DAY = date(2027, 1, 1)


def lead_in_play_outs(rules: Rules, puzzle: Puzzle, guesses: int) -> float:
    seen, chance = observation_of(rules, puzzle.events, puzzle.seat), Chance("puzzles")
    leads = []
    for number in range(guesses):
        guess, points = resample(seen, chance), []
        for advice in puzzle.advice[:2]:
            play = guess.copy()
            play.apply(play.hand.resolve({puzzle.seat: advice.move}, chance))
            points.append(play_out(play, Chance(str(number))).hand.verdict().deltas[puzzle.seat])
        leads.append(points[0] - points[1])
    return fmean(leads)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=40)
    parser.add_argument("--guesses", type=int, default=100)
    given, rules = parser.parse_args(), rules_for(DEFAULT_GAME.id, None, 3)
    seconds, claimed, played = [], [], []
    for number in range(given.days):
        start = process_time()
        puzzle = puzzle_of(rules.game.id, rules.seats, FIRST_DAY + timedelta(number))
        seconds.append(process_time() - start)
        claimed.append((puzzle.advice[0].points or 0) - (puzzle.advice[1].points or 0))
        played.append(lead_in_play_outs(rules, puzzle, given.guesses))
    print(f"search: median {median(seconds):.2f} s, longest {max(seconds):.2f} s")
    print(f"the answer's lead, as estimated: {fmean(claimed):.2f} points")
    print(f"in play-outs: {fmean(played):.2f} ± {stdev(played) / len(played) ** 0.5:.2f} points")
    print(f"ahead on {sum(lead > 0 for lead in played)} of {given.days} days")


if __name__ == "__main__":
    main()
