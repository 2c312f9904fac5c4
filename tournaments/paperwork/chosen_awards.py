"""Awards that no standings decide, such as 道德风尚奖. They name people, so they are rows."""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from clubs.access.permissions import May
from clubs.hooks import Erasure, FreeText, texts_in
from clubs.models import LONGEST_TITLE
from clubs.privacy.mentions import Mentions
from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments.domain.state import Entrant, TournamentState
from tournaments.models import Entry, Title, Tournament
from tournaments.paperwork.models import ChosenAward
from tournaments.paperwork.prizes import LONGEST_PRIZE, Award, Prize, Winner
from tournaments.queries import state_of, tournament_for, unit_names
from tournaments.team_officials.queries import Official, officials_of

MOST_CHOSEN = 500


class Chosen(NamedTuple):
    id: UUID
    title: str
    winner: Winner
    # Disqualified since, or taken off the entries. They get no certificate.
    has_lapsed: bool


class Candidates(NamedTuple):
    players: dict[int, Entrant]
    units: dict[str, UUID]
    officials: dict[UUID, Official]


def candidates_in(tournament: Tournament, state: TournamentState) -> Candidates:
    entrants = [each for each in state.entrants.values() if not each.filler]
    return Candidates(
        {each.number: each for each in entrants if each.number not in state.disqualified},
        {each.unit_name: each.unit for each in entrants if each.unit},
        {each.person: each for each in officials_of(tournament)},
    )


def chosen_in(tournament: Tournament, state: TournamentState) -> list[Chosen]:
    """In the order in which they were given."""
    rows = ChosenAward.objects.filter(tournament=state.id).select_related("person")
    if not (listed := list(rows.order_by("position"))):
        return []
    units, candidates = unit_names(state.id), candidates_in(tournament, state)

    def winner(row: ChosenAward) -> Winner:
        if row.entry in state.entrants:
            return Winner.of(state.entrants[row.entry], None)
        if row.unit:
            return Winner(None, units.get(row.unit, "—"), is_unit=True)
        if row.person and (official := candidates.officials.get(row.person.id)):
            return Winner(None, official.name, unit=official.unit, role=official.role)
        return Winner(None, row.person.name if row.person else row.name or "—")

    return [
        Chosen(row.id, row.title, winner(row), row.entry not in (None, *candidates.players))
        for row in listed
    ]


def as_awards(chosen: Sequence[Chosen]) -> list[Award]:
    winners: dict[str, list[Winner]] = {}
    for each in chosen:
        if not each.has_lapsed:
            winners.setdefault(each.title, []).append(each.winner)
    return [Award(Prize(title, len(own)), own) for title, own in winners.items()]


def give_award(
    ctx: CommandContext,
    stream: UUID,
    title: str,
    entries: Sequence[int] = (),
    units: Sequence[str] = (),
    officials: Sequence[UUID] = (),
    others: Sequence[str] = (),
) -> Answer:
    """Whoever already has an award of this title keeps just the one."""
    tournament = tournament_for(ctx.actor, stream, May.ORGANIZE)
    title = clean_line(title, LONGEST_PRIZE)
    names = [clean_line(each, LONGEST_TITLE) for each in others if each.strip()]
    if not (entries or units or officials or names):
        raise Refused("bad_award", phrase("Choose who gets “%(name)s”.", name=title))

    def decide(ledger: Ledger) -> Answer:
        candidates = candidates_in(tournament, state_of(tournament))
        _require_among(entries, candidates.players, phrase("the players"))
        _require_among(units, candidates.units, phrase("the units"))
        _require_among(officials, candidates.officials, phrase("the leaders and coaches"))
        # A unit's name that was typed is that unit.
        of_units = [*units, *(name for name in names if name in candidates.units)]
        wanted: list[tuple[str, Any]] = [
            *(("entry", each) for each in entries),
            *(("unit", candidates.units[name]) for name in of_units),
            *(("person_id", each) for each in officials),
            *(("name", name) for name in names if name not in candidates.units),
        ]
        rows = list(ChosenAward.objects.filter(tournament=stream).order_by("position"))
        held = {(f, getattr(row, f)) for row in rows if row.title == title for f in dict(wanted)}
        new = [each for each in dict.fromkeys(wanted) if each not in held]
        if len(rows) + len(new) > MOST_CHOSEN:
            cause = phrase("At most %(limit)s winners can be chosen by hand.", limit=MOST_CHOSEN)
            raise Refused("too_many_awards", cause)
        added = ChosenAward.objects.bulk_create(
            ChosenAward(tournament=stream, title=title, position=position, **dict([each]))
            for position, each in enumerate(new, rows[-1].position + 1 if rows else 0)
        )
        return {"ids": [row.id for row in added]}

    return execute(ctx, stream, ("give_award", title, entries, units, officials, names), decide)


def take_back_award(ctx: CommandContext, stream: UUID, award: UUID) -> Answer:
    tournament_for(ctx.actor, stream, May.ORGANIZE)

    def decide(ledger: Ledger) -> None:
        get_object_or_404(ChosenAward, tournament=stream, id=award).delete()

    return execute(ctx, stream, ("take_back_award", award), decide)


def export_awards(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    entered = set(Entry.objects.filter(person__in=people).values_list("stream", "number"))
    rows = _in_club(club).order_by("tournament", "position")
    mentions = Mentions(club, people[0])
    own = dict.fromkeys(
        (row.tournament, row.title)
        for row in rows
        if row.person_id in people
        or (row.tournament, row.entry) in entered
        or mentions.scrub(row.name) != row.name
    )
    titles = Title.objects.in_bulk({tournament for tournament, _award in own})
    return [
        {"tournament": tournament, "title": titles[tournament].text, "award": award}
        for tournament, award in own
    ]


def erase_awards(erasure: Erasure) -> None:
    """A leader's goes with their role. A player's stays with their results, under no name."""
    ChosenAward.objects.filter(person__in=erasure.people).delete()


def texts_of_awards(club: UUID) -> Iterator[FreeText]:
    where = phrase("An award chosen by hand")
    yield from texts_in(_in_club(club), "title", where)
    yield from texts_in(_in_club(club).exclude(name=""), "name", where)


def _in_club(club: UUID) -> QuerySet[ChosenAward]:
    held = Tournament.objects.filter(club=club).values("stream")
    return ChosenAward.objects.filter(tournament__in=held)


def _require_among(chosen: Sequence[object], known: Container[object], who: Phrase) -> None:
    for each in chosen:
        if each not in known:
            cause = phrase(
                "“%(text)s” is not among %(who)s who can have an award.",
                text=quoted(str(each)),
                who=who,
            )
            raise Refused("bad_award", cause)
