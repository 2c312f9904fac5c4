"""What an event's own page says. Its API route gives the same."""

from datetime import date
from typing import Literal, NamedTuple

from django.utils import timezone

from frame.phrases import Phrase
from tournaments.current import Snapshot
from tournaments.entries import sign_ups
from tournaments.entries.terms import SignUpTerms, is_open, terms_of
from tournaments.paperwork.prizes import Award, Prize
from tournaments.paperwork.queries import all_awards_of, announced_prizes, public_particulars_of
from tournaments.paperwork.timetable import TimetableRow, read_timetable
from tournaments.public.sentences import regulations_in_sentences
from tournaments.publicity.announcements import announcements_of
from tournaments.publicity.models import Announcement
from tournaments.publicity.pictures import PictureLink, pictures_of
from tournaments.results.dates import EventDays
from tournaments.results.queries import days_of

Phase = Literal["before", "playing", "finished"]


class Event(NamedTuple):
    title: str
    phase: Phase
    days: EventDays
    organizers: str
    place: str
    contact: str
    notices: str
    timetable: list[TimetableRow]
    regulations: list[Phrase]
    prizes: list[Prize]
    # Only once it is finished, and without the prizes that nobody wins.
    awards: list[Award]
    announcements: list[Announcement]
    pictures: dict[str, PictureLink]
    players: int
    sign_up: SignUpTerms
    sign_up_is_open: bool
    is_full: bool


def event_of(snapshot: Snapshot) -> Event:
    tournament, state = snapshot.tournament, snapshot.state
    particulars, days = public_particulars_of(tournament), days_of(tournament)
    prizes, is_finished = announced_prizes(tournament, state), bool(tournament.fingerprint)
    has_teams = any(prize.eligible == "teams" for prize in prizes) or state.regulations.team_best
    return Event(
        title=tournament.title.text,
        phase="finished" if is_finished else _unfinished_phase(days, timezone.localdate()),
        days=days,
        **{name: particulars[name] for name in ("organizers", "place", "contact", "notices")},
        timetable=read_timetable(particulars["schedule"]),
        regulations=list(regulations_in_sentences(state.regulations, bool(has_teams))),
        prizes=prizes,
        awards=[a for a in all_awards_of(tournament, state) if a.winners] if is_finished else [],
        announcements=announcements_of(state.id),
        pictures=pictures_of(state.id),
        players=sum(not each.filler and not each.withdrawn for each in state.entrants.values()),
        sign_up=terms_of(state),
        sign_up_is_open=is_open(state) and not is_finished,
        is_full=sign_ups.is_full(state),
    )


def _unfinished_phase(days: EventDays, today: date) -> Phase:
    return "playing" if days.has_begun or days.include(today) else "before"
