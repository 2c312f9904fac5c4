"""Making a finished tournament's archive."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext

from clubs.access.permissions import may_read
from frame.phrases import phrase
from frame.refusals import Refused
from ledger import store
from ledger.chain import EventRow
from ledger.events import decode
from ledger.feed.caching import Cache
from ledger.models import StoredEvent
from tournaments.archive.format import Manifest, write_archive
from tournaments.archive.names import names_of
from tournaments.archive.proof import matches_named
from tournaments.archive.queries import places_in, team_places_in
from tournaments.domain.events import PosterMade, RoundsDrawn, TournamentFinished
from tournaments.models import Tournament
from tournaments.queries import events_of, state_of, tournament_to_read

_private: Cache[bool] = Cache(1000)


def tournament_to_export(actor: str, tournament_id: UUID) -> Tournament:
    tournament = tournament_to_read(actor, tournament_id)
    if not tournament.fingerprint:
        raise Refused("not_finished", phrase("The tournament is not finished."))
    if not may_read(actor, tournament.club, public=False) and is_for_members(tournament):
        raise PermissionDenied(
            gettext(
                "This archive holds the club's ratings or the address of its computer, "
                "so only the club's members can download it."
            )
        )
    return tournament


def export_archive(actor: str, tournament_id: UUID) -> bytes:
    """Each stream goes as far as the fingerprint seals it, so no hand in it is in progress."""
    tournament = tournament_to_export(actor, tournament_id)
    state = state_of(tournament)
    rows = list(_rows(tournament_id, tournament.fingerprint))
    recorded = [decode(row) for row in rows]
    words, seals = names_of(tournament, recorded)
    if tournament_to_read(actor, tournament_id).fingerprint != tournament.fingerprint:
        raise store.stale(store.length_of(tournament_id))
    seal = recorded[-1].fact
    assert isinstance(seal, TournamentFinished)
    places, teams = places_in(state), team_places_in(state)
    manifest = Manifest(tournament_id, tournament.fingerprint, words, places, teams, seals)
    matches = [(match, _rows(match, seal.heads.get(match))) for match in matches_named(recorded)]
    return write_archive(manifest, [(tournament_id, rows), *matches])


def is_for_members(tournament: Tournament) -> bool:
    """The first release wrote ratings and the poster's address into events, where they stay."""
    stream = tournament.stream
    return _private.get(stream, lambda: tournament.fingerprint, partial(_holds_private, stream))


def _holds_private(stream: UUID) -> bool:
    for event in events_of(stream, RoundsDrawn, PosterMade):
        match event.fact:
            case RoundsDrawn(ratings=private) | PosterMade(address=private) if private:
                return True
    return False


def _rows(stream: UUID, last_hash: str | None) -> Iterator[EventRow]:
    for values in (
        StoredEvent.objects.filter(stream=stream).order_by("seq").values_list(*EventRow._fields[1:])
    ):
        row = EventRow(str(stream), *values)
        yield row
        if row.hash == last_hash:
            return
