"""Each player's private link. It is a person's, so it outlasts a bye, a redraw and a withdrawal."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.http import Http404
from django.urls import reverse

from clubs.models import Person
from frame.phrases import phrase
from gameplay.online import rulings
from gameplay.online.hooks import Venue
from gameplay.online.seat_links import first_links
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger
from tournaments import current
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament


class Player(NamedTuple):
    """An entrant, or a substitute for one."""

    entry: int
    person: UUID
    name: str
    unit: str
    is_substitute: bool


class PlayerLink(NamedTuple):
    player: Player
    # None once it is opened.
    path: str | None


def venue_of(valid_for: UUID, person: UUID) -> Venue | None:
    with suppress(Http404):
        title = current.tournament_row(valid_for).title.text
        return Venue(title, reverse("own_day", args=[valid_for]))
    return None


def players_online(tournament: Tournament, state: TournamentState) -> list[Player]:
    """Those who may yet sit at an online table, each once."""
    if tournament.fingerprint or not any(stage.online for stage in state.stages_left):
        return []
    entries = {
        entry
        for entry in state.field_of(state.stage_number)
        if not state.has_left(entry) or state.open_seats(entry)
    }
    found = {
        each.person: Player(each.number, each.person, each.name, each.unit_name, False)
        for each in state.entrants.values()
        if each.number in entries
    }
    for each in state.substitutes:
        if (
            each.entry in entries
            and state.player_for(each.entry, max(each.first_round, len(state.rounds))) is each
        ):
            unit = state.entrants[each.entry].unit_name
            found.setdefault(each.person, Player(each.entry, each.person, each.name, unit, True))
    erased = set(Person.objects.filter(id__in=found, erased=True).values_list("id", flat=True))
    players = (each for each in found.values() if each.person not in erased)
    return sorted(players, key=lambda each: (each.entry, each.is_substitute))


def player_online(tournament: Tournament, state: TournamentState, person: UUID) -> Player:
    for each in players_online(tournament, state):
        if each.person == person:
            return each
    raise Http404


def links_for(tournament: Tournament, players: Sequence[Player]) -> list[PlayerLink]:
    """The caller has checked that an organizer asks. A link is made when it is first shown."""
    links = first_links(tournament.club, tournament.stream, [each.person for each in players])
    return [
        PlayerLink(each, None if (link := links[each.person]).device else link.path)
        for each in players
    ]


def replace_link(ctx: CommandContext, stream: UUID, person: UUID, reason: str) -> Answer:
    """The new link is read afterwards, so that no receipt holds it."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        tournament = current.tournament_row(stream)
        player = player_online(tournament, state, person)
        note = keep_reason(reason, required=True)
        for played, table, result in state.open_seats(player.entry):
            is_theirs = state.player_for(player.entry, played.number).person == person
            if (
                is_theirs
                and state.stage_of(played.number).online
                and result.hands > result.scored_hands
            ):
                line = phrase(
                    "The hand in play at table %(table)s becomes void, and is dealt again.",
                    table=table.number,
                )
                ledger.preview.ask(line)
        rulings.replace_link(ledger, tournament.club, stream, person, reason)
        ledger.append(stream, events.LinkReplaced(player.entry, person, note))

    return on_tournament(ctx, stream, ("replace_link", person, reason), decide)
