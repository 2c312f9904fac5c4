"""A tournament's names and their seals, as an archive holds them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.models import Club, Person
from ledger import store
from ledger.events import Recorded
from ledger.verification import Finding
from tournaments.archive.format import NameSeal, Words
from tournaments.archive.local_ids import local_id
from tournaments.archive.name_check import NameChange, name_changes, unsealed_names
from tournaments.archive.queries import import_of
from tournaments.domain import events
from tournaments.domain.fold import fold_tournament
from tournaments.domain.name_seals import people_in, units_in
from tournaments.models import SealedName, Title, Tournament
from tournaments.queries import unit_names
from tournaments.rounds.audit import IMPOSSIBLE
from tournaments.rounds.past_results import no_result


class Names(NamedTuple):
    """By the ids that the events have, also for an imported tournament."""

    words: Words
    seals: dict[UUID, NameSeal]


def names_of(tournament: Tournament, recorded: Sequence[Recorded]) -> Names:
    stream, club = tournament.stream, Club.objects.get(id=tournament.club)
    state = fold_tournament(stream, recorded, no_result)
    people, units = sorted(people_in(state)), sorted(units_in(state))
    is_imported = import_of(stream) is not None
    here = {each: local_id(stream, each) if is_imported else each for each in (*people, *units)}
    # Before the names, or an erasure between the two would leave a name without its seal.
    rows = {row.subject: row for row in SealedName.objects.filter(tournament=stream)}
    stored = {own: each.name for own, each in Person.objects.in_bulk(here.values()).items()}
    known = stored | unit_names(stream)
    names = {given: known[own] for given, own in here.items() if own in known}
    aliases = aliases_of(club.id)
    seals = {
        given: NameSeal(
            row.salt,
            None if row.name == names.get(given) else row.name,
            row.merged or own in aliases,
        )
        for given, own in here.items()
        if (row := rows.get(own))
    }
    words = Words(
        Title.objects.get(id=stream).text,
        club.name,
        club.invented,
        {each: names[each] for each in people if each in names},
        {each: names[each] for each in units if each in names},
    )
    return Names(words, seals)


def changes_since_finish(
    tournament: Tournament, recorded: Sequence[Recorded]
) -> list[NameChange] | None:
    """None if its last finish sealed no names."""
    finishes = [e.fact for e in recorded if isinstance(e.fact, events.TournamentFinished)]
    if (digests := finishes[-1].names) is None:
        return None
    state = fold_tournament(tournament.stream, recorded, no_result)
    return list(name_changes(state, digests, *names_of(tournament, recorded)))


def audit_names(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    """For `verify`, whose report is stored, and so names nobody."""
    ends = (events.TournamentFinished, events.TournamentReopened)
    last = [event for event in recorded if isinstance(event.fact, ends)][-1:]
    if not last or not isinstance(last[0].fact, events.TournamentFinished):
        return
    own, seq, created = UUID(stream), last[0].seq, recorded[0].fact
    imported = import_of(own)
    if (imported and not imported.shown) or not isinstance(created, events.TournamentCreated):
        return
    # Not the derived row, which may be waiting for a rebuild.
    tournament = Tournament(
        stream=own, club=local_id(own, created.club) if imported else created.club
    )
    changes: list[NameChange] | None = []
    # Events that can't be folded are named by the audit of the draws.
    with suppress(*IMPOSSIBLE):
        changes = changes_since_finish(tournament, recorded)
    if changes is None:
        yield Finding(stream, seq, unsealed_names(), damage=False, is_remark=True)
    # Finished again during the check, it has other salts.
    elif store.length_of(own) == len(recorded):
        for each in changes:
            is_forged = each.kind == "forged"
            yield Finding(stream, seq, each.told(with_names=False), is_forged, not is_forged)
