"""An invented club night for the demo: nine come, a guest is late, and scoring is quick."""

from collections.abc import Sequence
from uuid import UUID

from gameplay.models import Match
from gameplay.rules.chance import Chance
from gameplay.rules.entry import summary_keys
from gameplay.scorer.commands import record_summary
from gameplay.scorer.dealers import deals_of
from ledger.store import SYSTEM, CommandContext
from tournaments.nights import commands, ending
from tournaments.nights.commands import RollCall
from tournaments.nights.models import Night

BEGIN_NIGHT = CommandContext(SYSTEM, "demo-night")
GUEST = "朱午"
HANDS = 4


def play_night(club: UUID, people: Sequence[UUID]) -> None:
    """Its game is the default one, which has a summary."""
    night = Night.objects.get(
        id=commands.begin_night(BEGIN_NIGHT, club, RollCall(people[:9]))["id"]
    )
    settings = night.game, night.options, "summary", HANDS, night.table_size, night.rated
    commands.set_scoring(CommandContext(SYSTEM), night.id, *settings)
    chance = Chance("demo/night")
    for draw in (1, 2):
        drawn = commands.draw_tables(CommandContext(SYSTEM, f"demo-draw-{draw}"), night.id)
        for match in drawn["matches"]:
            _play(Match.objects.get(stream=match), chance)
        if draw == 1:
            commands.call_roll(CommandContext(SYSTEM), night.id, RollCall(names=[GUEST]))
    ending.end_night(CommandContext(SYSTEM), night.id)


def _play(match: Match, chance: Chance) -> None:
    rules, deals, dealer = match.rules, deals_of(match.rules), 0
    figure = next(key for key in summary_keys(rules) if key.shape == "number")
    for _ in range(HANDS):
        playing = [
            seat for seat in range(rules.seats) if str(seat) not in deals[dealer].sitting_out
        ]
        winner, called = playing[chance.below(len(playing))], [*figure.choices][chance.below(3)]
        told = {"dealer": dealer, "winner": winner, figure.name: int(called)}
        record_summary(CommandContext(SYSTEM), match.stream, told)
        dealer = deals[dealer].next_dealer[str(winner)] or 0
