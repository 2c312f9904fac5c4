from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from clubs import access
from clubs.access import May
from clubs.models import Club
from gameplay.hosts import Host
from gameplay.models import Match
from scoring.standings import Sheet, Standing, standings
from tournaments.models import Entry, Round, Tournament


class SeatedTable(NamedTuple):
    match: Match
    entries: list[Entry]

    @property
    def seats(self) -> list[tuple[Entry, int]]:
        return list(zip(self.entries, self.match.totals, strict=True))


class SeatedRound(NamedTuple):
    number: int
    seed: str
    repeats: int
    tables: list[SeatedTable]
    byes: list[Entry]

    @property
    def has_begun(self) -> bool:
        return any(table.match.hands for table in self.tables)


class Leaderboard(NamedTuple):
    rows: list[tuple[Entry, Standing]]
    # Matches that count already, but are not confirmed.
    unconfirmed: int


def tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("title").order_by("-created")


def tournament_to_read(actor: str, tournament_id: UUID) -> Tournament:
    tournament = get_object_or_404(tournaments(), stream=tournament_id)
    access.require_reader(actor, tournament.club, tournament.public)
    return tournament


def tournament_for(actor: str, tournament_id: UUID, permission: May) -> Tournament:
    tournament = get_object_or_404(tournaments(), stream=tournament_id)
    access.require(actor, permission, tournament.club)
    return tournament


def as_host(tournament_id: UUID) -> Host:
    tournament = tournaments().get(stream=tournament_id)
    return Host(
        title=tournament.title.text,
        url=reverse("tournament", args=[tournament_id]),
        public=tournament.public,
        finished=bool(tournament.fingerprint),
        invented=Club.objects.get(id=tournament.club).invented,
    )


def entries_of(tournament: UUID) -> QuerySet[Entry]:
    return Entry.objects.filter(stream=tournament).select_related("person").order_by("number")


def rounds_of(tournament: UUID) -> QuerySet[Round]:
    return Round.objects.filter(stream=tournament).order_by("number")


def seated_rounds(tournament: UUID) -> list[SeatedRound]:
    rounds = list(rounds_of(tournament))
    entries = {str(entry.id): entry for entry in entries_of(tournament)}
    matches = {str(match.stream): match for match in Match.objects.filter(tournament=tournament)}
    return [
        SeatedRound(
            drawn.number,
            drawn.seed,
            drawn.repeats,
            [
                SeatedTable(matches[table["match"]], [entries[each] for each in table["entries"]])
                for table in drawn.tables
                # Its round may have been taken back since the first query.
                if table["match"] in matches
            ],
            [entries[each] for each in drawn.byes],
        )
        for drawn in rounds
    ]


def leaderboard(tournament: Tournament) -> Leaderboard:
    """Worked out on reading. A match counts from its first result, a bye from its round's."""
    sheets, byes, unconfirmed = [], [], 0
    for drawn in seated_rounds(tournament.stream):
        scored = [table for table in drawn.tables if table.match.scored_hands]
        sheets += [Sheet([each.id for each in t.entries], t.match.totals) for t in scored]
        byes += [entry.id for entry in drawn.byes if scored]
        unconfirmed += sum(not table.match.confirmed for table in scored)
    entries = {entry.id: entry for entry in entries_of(tournament.stream)}
    took_part = {*byes, *(entry for sheet in sheets for entry in sheet.entries)}
    ranked = [each.id for each in entries.values() if not each.withdrawn or each.id in took_part]
    rows = standings(ranked, sheets, byes, tournament.regulations.match_points)
    return Leaderboard([(entries[row.entry], row) for row in rows], unconfirmed)
