"""`verify ARCHIVE`: import it into a database that exists only in memory, and report."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from uuid import UUID

import django
from django.core.management import call_command

from frame.phrases import Phrase, phrase
from ledger.archives import LARGEST_ARCHIVE
from paiju.cli.console import Console, read_input
from tournaments.archive.format import Archive

if TYPE_CHECKING:
    from tournaments.archive.proof import Proof


def verify(arguments: Namespace, console: Console) -> int:
    archive = Archive(read_input(arguments.archive, LARGEST_ARCHIVE))
    with _throwaway_installation():
        from ledger.store import SYSTEM
        from tournaments.archive.importing import import_archive
        from tournaments.archive.proof import Tampered

        try:
            with console.progress_bar() as progress:
                proof = import_archive(SYSTEM, archive, progress).proof
        except Tampered as tampered:
            for fault in tampered.faults:
                console.tell(fault)
            console.tell(phrase("The archive is damaged, or has been tampered with."))
            return 1
        for line in _standings(archive, console):
            print(line)
    for message in _verdict(proof, archive.manifest.fingerprint):
        console.tell(message)
    return 0


@contextmanager
def _throwaway_installation() -> Iterator[None]:
    """Whatever installation the environment names is left alone."""
    for name in list(os.environ):
        if name.startswith(("PAIJU_", "CELERY_")) and name != "PAIJU_DEBUG":
            del os.environ[name]
    # The settings want a folder for their secret key.
    with TemporaryDirectory(prefix="paiju-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="paiju.settings",
            DATABASE_URL="sqlite://:memory:",
            PAIJU_DATA=folder,
        )
        django.setup()
        call_command("migrate", verbosity=0, interactive=False)
        yield


def _standings(archive: Archive, console: Console) -> Iterator[str]:
    """As they were worked out here. The figures come first, since names differ in width."""
    from frame.numbers import decimal, places_for, signed
    from tournaments.models import SealedName
    from tournaments.queries import state_of, tournaments
    from tournaments.ranking import standings
    from tournaments.standings.columns import columns_of

    tournament = tournaments().get(stream=archive.manifest.tournament)
    state = state_of(tournament)
    yield f"{tournament.title.text}\n"
    yield console.say(phrase("Rank, match points, hand points, number and name:"))
    sealed = dict(SealedName.objects.values_list("subject", "name"))

    def named(subject: UUID | None, name: str) -> str:
        """As the fingerprint covers it. A later name is told below the standings."""
        return sealed.get(subject, name) if subject else name

    rows = standings.standings(state)
    match_points, hand_points, *_ = columns_of(state.regulations, rows)
    for entrant, rank, _, tally, *_ in rows:
        figures = f"{rank or '—':>4} {match_points.of(tally):>8} {hand_points.of(tally):>8}"
        names = f"{named(entrant.person, entrant.name)}  {named(entrant.unit, entrant.unit_name)}"
        yield f"{figures} {entrant.number:>5}  {names}".rstrip()
    if teams := standings.team_table(state):
        yield "\n" + console.say(phrase("Teams' rank, total and hand points:"))
        places = places_for(row.total for row in teams)
        for row in teams:
            total = decimal(row.total, places)
            yield f"{row.rank:>4} {total:>8} {signed(row.hand_points):>8}  {row.team}"
    yield ""


def _verdict(proof: "Proof", fingerprint: str) -> Iterator[Phrase]:
    yield from (finding.told() for finding in proof.findings)
    yield from proof.remarks
    yield from proof.about_names
    if proof.deals:
        yield phrase("Online deals repeated from their secrets: %(count)s.", count=proof.deals)
    yield phrase(
        "The archive is sound. Events: %(events)s. Hands replayed: %(hands)s. "
        "Draws repeated: %(draws)s. Seatings changed by hand: %(by_hand)s.",
        events=proof.events,
        hands=proof.hands,
        draws=proof.draws,
        by_hand=proof.by_hand,
    )
    yield phrase("Fingerprint: %(fingerprint)s", fingerprint=fingerprint)
    if proof.name_changes is None:
        yield phrase("Compare it with the results book's.")
    else:
        yield phrase("Compare it with the results book's. It covers the names in these standings.")
