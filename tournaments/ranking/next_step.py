"""What the organizer does next."""

from typing import Literal

from tournaments.domain.state import TournamentState
from tournaments.ranking.cuts import rounds_left

Step = Literal["rule", "enter", "check_in", "collect", "publish", "draw", "cut", "finish", "done"]


def next_step(
    state: TournamentState, disputed: bool, finished: bool, has_draft: bool = False
) -> Step:
    if finished:
        return "done"
    if disputed:
        return "rule"
    if state.still_out:
        return "collect"
    if not state.rounds and len(state.active) < 2:
        return (
            "enter" if len(state.field_of(0)) < 2 or not state.regulations.check_in else "check_in"
        )
    if rounds_left(state) <= 0:
        return "cut" if state.next_stage else "finish"
    return "publish" if has_draft else "draw"
