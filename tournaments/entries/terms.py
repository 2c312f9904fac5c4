"""Until when a sign-up is open, and what it asks. The prizes decide that, so they register here."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of


class SignUpTerms(NamedTuple):
    # The last day, to its end in the site's time zone.
    until: date | None
    asks_sex: bool
    asks_birth_year: bool
    asks_unit: bool
    takes_teams: bool

    @property
    def has_ended(self) -> bool:
        return self.until is not None and self.until < timezone.localdate()


TermsFinder = Callable[[TournamentState], SignUpTerms]

_finders: list[TermsFinder] = []


def register_terms_finder(finder: TermsFinder) -> None:
    _finders[:] = [finder]


def terms_of(state: TournamentState) -> SignUpTerms:
    return _finders[0](state)


def is_open(state: TournamentState) -> bool:
    """Until the deadline, while a round is still to be drawn that a newcomer could play in."""
    stage, following = format_of(state), state.next_stage
    has_round = stage.rounds_left() > 0 or bool(following and not following.players)
    has_room = state.regulations.sign_up and stage.takes_late_entries() and has_round
    return has_room and not terms_of(state).has_ended
