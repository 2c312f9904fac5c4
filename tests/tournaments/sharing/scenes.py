"""Invented players with rare characters in their names, and a won hand of any game."""

from gameplay.rules.registry import GAMES
from gameplay.rules.replay import Replay
from gameplay.rules.simulation import simulate_hands
from gameplay.rules.verdicts import has_won
from tests.factories import TournamentFactory, draw, record, system
from tournaments.entries.commands import enter_guests

RARE_NAMES = ["𠮷永堃", "刘䶮", "陈喆", "骨直角"]


def won_hand(club, game="daer", public=True, **more):
    """A tournament's one match, whose first hand somebody has won."""
    seats = min(max(GAMES[game].seats), 4)
    tournament = TournamentFactory(
        club=club, players=0, game=game, table_size=seats, public=public, **more
    )
    enter_guests(system(), tournament.stream, [(name, "") for name in RARE_NAMES[:seats]])
    (match,) = draw(tournament)
    for seed in range(100):
        (moves,) = simulate_hands(match.rules, 1, str(seed))
        replay = Replay(match.rules)
        verdict = [replay.play(move, line) for line, move in enumerate(moves, 1)][-1].verdict()
        won = (
            has_won(seat, verdict.outcome, verdict.winner, verdict.deltas) for seat in range(seats)
        )
        if verdict.score and any(won):
            record(match, *moves)
            return match, verdict
    raise AssertionError(f"No bot won a hand of {game}.")
