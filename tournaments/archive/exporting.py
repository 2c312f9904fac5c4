"""Making a finished tournament's archive."""

from collections.abc import Iterator
from uuid import UUID

from clubs.models import Club
from frame.phrases import phrase
from frame.refusals import Refused
from ledger import store
from ledger.chain import EventRow
from ledger.events import decode
from ledger.models import StoredEvent
from tournaments.archive.format import Manifest, Words, write_archive
from tournaments.archive.local_ids import ids_in, local_id
from tournaments.archive.proof import matches_named
from tournaments.archive.queries import import_of, places_in, team_places_in
from tournaments.domain.events import PlayerEntered, Substituted, TournamentFinished
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.queries import state_of, tournament_to_read


def export_archive(actor: str, tournament_id: UUID) -> bytes:
    """Each stream goes as far as the fingerprint seals it, so no hand in it is in progress."""
    tournament = tournament_to_read(actor, tournament_id)
    if not tournament.fingerprint:
        raise Refused("not_finished", phrase("The tournament is not finished."))
    state = state_of(tournament)
    if tournament_to_read(actor, tournament_id).fingerprint != tournament.fingerprint:
        raise store.stale(store.length_of(tournament_id))
    rows = list(_rows(tournament_id, tournament.fingerprint))
    recorded = [decode(row) for row in rows]
    seal = recorded[-1].fact
    assert isinstance(seal, TournamentFinished)
    facts = [e.fact for e in recorded if isinstance(e.fact, PlayerEntered | Substituted)]
    players = {given for field, given in ids_in(facts) if field == "person"}
    units = {given for field, given in ids_in([e.fact for e in recorded]) if field == "unit"}
    words = _words(tournament, state, players, units)
    manifest = Manifest(
        tournament_id, tournament.fingerprint, words, places_in(state), team_places_in(state)
    )
    matches = [(match, _rows(match, seal.heads.get(match))) for match in matches_named(recorded)]
    return write_archive(manifest, [(tournament_id, rows), *matches])


def _rows(stream: UUID, last_hash: str | None) -> Iterator[EventRow]:
    for values in (
        StoredEvent.objects.filter(stream=stream).order_by("seq").values_list(*EventRow._fields[1:])
    ):
        row = EventRow(str(stream), *values)
        yield row
        if row.hash == last_hash:
            return


def _words(
    tournament: Tournament, state: TournamentState, people: set[UUID], units: set[UUID]
) -> Words:
    """Only what the public pages show: not those who signed up and never played."""
    names = {each.person: each.name for each in state.entrants.values()}
    names |= {each.person: each.name for each in state.substitutes}
    unit_names = {each.unit: each.unit_name for each in state.entrants.values() if each.unit}
    is_imported = import_of(state.id) is not None

    def words_for(ids: set[UUID], known: dict[UUID, str]) -> dict[UUID, str]:
        here = {given: local_id(state.id, given) if is_imported else given for given in sorted(ids)}
        return {given: known[own] for given, own in here.items() if own in known}

    club = Club.objects.get(id=tournament.club)
    return Words(
        tournament.title.text,
        club.name,
        club.invented,
        words_for(people, names),
        words_for(units, unit_names),
    )
