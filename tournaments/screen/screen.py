"""What a tournament's screen has to show now, and which of it is on."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from frame.phrases import Phrase, phrase
from gameplay.matches.onlookers import OnlookersView, onlookers_view
from gameplay.matches.queries import match_of
from gameplay.models import Match
from tournaments.current import Snapshot
from tournaments.domain.state import Round, TournamentState
from tournaments.formats.bracket import StageBracket
from tournaments.formats.registry import brackets_of
from tournaments.publicity.announcements import announcements_of
from tournaments.publicity.models import Announcement
from tournaments.ranking.standings import standings, team_table
from tournaments.screen.models import AUTOMATIC, Steering
from tournaments.screen.podium import Placed, Step, steps_of
from tournaments.standings.final import Final, final_of, is_decided


class Slide(NamedTuple):
    name: Phrase
    is_offered: Callable[["Screen"], object]
    # Only the remote puts it up, and no address does.
    needs_remote: bool = False


SLIDES = {
    "title": Slide(phrase("Title slide"), lambda screen: True),
    "seating": Slide(phrase("Seating"), lambda screen: screen.round),
    "clock": Slide(phrase("Round clock"), lambda screen: screen.round and screen.round.clock),
    "finals": Slide(phrase("Finals"), lambda screen: screen.final),
    "bracket": Slide(phrase("Bracket"), lambda screen: screen.bracket),
    "standings": Slide(
        phrase("Individual standings"), lambda screen: screen.state.active or screen.round
    ),
    "teams": Slide(phrase("Team standings"), lambda screen: screen.has_teams),
    "announcement": Slide(phrase("Announcement"), lambda screen: screen.announcement),
    "table": Slide(phrase("Featured table"), lambda screen: screen.featured_id, True),
    "team_podium": Slide(phrase("Teams' podium"), lambda screen: screen.steps("team_podium"), True),
    "podium": Slide(phrase("Podium"), lambda screen: screen.steps("podium"), True),
}
CHOICES = (AUTOMATIC, *SLIDES)
PODIUMS = ("team_podium", "podium")


class Screen:
    """It does not ask who is reading: it holds only what every reader of the tournament may see."""

    state: TournamentState

    def __init__(self, snapshot: Snapshot, steering: Steering) -> None:
        self.snapshot, self.steering = snapshot, steering
        self.state = snapshot.state
        self.round: Round | None = self.state.rounds[-1] if self.state.rounds else None
        self.is_finished = bool(snapshot.tournament.fingerprint)

    def offers(self, slide: str) -> bool:
        return slide in SLIDES and bool(SLIDES[slide].is_offered(self))

    @property
    def chosen(self) -> str:
        """A choice that has nothing to show for now leaves the screen to itself."""
        return self.steering.slide if self.offers(self.steering.slide) else AUTOMATIC

    def in_turn(self, only: str = "") -> list[str]:
        """The slides that take turns. `only` is one screen's own choice, by its address."""
        if self.offers(only) and not SLIDES[only].needs_remote:
            return [only]
        if self.chosen != AUTOMATIC:
            return [self.chosen]
        return [slide for slide in self._due() if self.offers(slide)] or ["title"]

    @cached_property
    def final(self) -> Final | None:
        return self.snapshot.once(final_of, self.is_finished)

    @cached_property
    def bracket(self) -> StageBracket | None:
        """That of this stage, or of the one that led to the final."""
        brackets, stage = self.snapshot.once(brackets_of), self.state.stage_number
        found = brackets.get(stage) or (brackets.get(stage - 1) if self.final else None)
        return found if found and found.seeds and found.columns else None

    @property
    def has_teams(self) -> bool:
        return bool(self.round) and any(each.unit for each in self.state.entrants.values())

    @cached_property
    def announcements(self) -> list[Announcement]:
        return announcements_of(self.state.id)

    @property
    def announcement(self) -> Announcement | None:
        """The one that was chosen, or else today's newest."""
        if wanted := self.steering.announcement:
            return next((each for each in self.announcements if each.id == wanted), None)
        today = timezone.localdate()
        return next((a for a in self.announcements if timezone.localdate(a.posted) == today), None)

    @cached_property
    def featured_id(self) -> UUID | None:
        tables = self.round.tables if self.round and self.steering.table else ()
        return next((r.match for table, r in tables if table.number == self.steering.table), None)

    @cached_property
    def featured(self) -> tuple[Match, OnlookersView | None]:
        assert self.featured_id
        match = match_of(self.featured_id)
        return match, onlookers_view(match)

    def steps(self, podium: str) -> list[Step]:
        """With every name. There are none while places can still be played for."""
        if not is_decided(self.state, self.is_finished):
            return []
        if podium == "podium":
            rows = self.snapshot.once(standings, None)
            return steps_of(Placed(r.rank, r.entrant.label, r.entrant.unit_name) for r in rows)
        entrants = self.state.entrants
        return steps_of(
            Placed(row.rank, row.team, " · ".join(entrants[m.entry].label for m in row.counted))
            for row in self.snapshot.once(team_table, None)
        )

    def _due(self) -> list[str]:
        if not self.round:
            return ["title", "announcement"]
        if all(result.confirmed for result in self.round.results):
            title = ["title"] if self.is_finished else []
            return [*title, "finals", "standings", "teams", "bracket", "announcement"]
        if self.final:
            return ["finals"]
        if not self.round.clock and not any(result.hands for result in self.round.results):
            # People are looking for their seats, and shouldn't wait for pages of standings.
            return ["seating", "announcement"]
        clock = [] if self.round.is_over else ["clock"]
        return ["seating", *clock, "bracket", "standings", "teams", "announcement"]
