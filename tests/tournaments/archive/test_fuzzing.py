"""A damaged archive is refused, or else imported with pages that work. Nothing else happens."""

import json
from contextlib import suppress

from frame.refusals import Refused
from gameplay.models import Match
from ledger.store import SYSTEM
from tests.fuzzing import chances, damaged_bytes, damaged_value
from tests.tournaments.archive.archives import Forgery, elsewhere, files_in, zipped
from tests.web import url
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive

PAGES = ("tournament", "leaderboard", "teams", "chart", "entries", "regulations", "projector")


def is_taken(data, visitor=None):
    with elsewhere(), suppress(Refused):
        archive = Archive(data)
        import_archive(SYSTEM, archive)
        if visitor:
            stream = archive.manifest.tournament
            addresses = [url("home"), *(url(name, stream) for name in PAGES)]
            addresses += [url("download_archive", stream), url("tournament", stream, 1)]
            for match in Match.objects.values_list("stream", flat=True):
                addresses += [url("match", match), url("replay", match)]
            for address in addresses:
                assert visitor.get(address, follow=True).status_code in (200, 404), address
        return True
    return False


def test_fuzzed_zip_files(archive):
    taken = [is_taken(damaged_bytes(archive, chance)) for chance in chances(30)]
    assert not all(taken)


def test_no_damaged_event_is_ever_taken(archive):
    files = files_in(archive)
    for chance in chances(30):
        name = chance.choice([name for name in files if name != "manifest.json"])
        text = damaged_bytes(files[name], chance)
        if is_taken(zipped(files | {name: text})):
            assert Forgery(zipped(files | {name: text})).streams == Forgery(archive).streams


def test_fuzzed_manifests(archive):
    taken = []
    for chance in chances(15):
        forgery = Forgery(archive)
        forgery.manifest = damaged_value(forgery.manifest, chance)
        taken.append(is_taken(forgery.packed()))
    assert not all(taken)


def test_fuzzed_events_under_hashes_that_agree(archive, stranger):
    taken = []
    for chance in chances(12):
        forgery = Forgery(archive)
        rows = forgery.streams[chance.choice([forgery.tournament, chance.choice(forgery.matches)])]
        kind = chance.choice(sorted({row.type for row in rows[:-1]}))
        at = chance.choice([at for at, row in enumerate(rows) if row.type == kind])
        if chance.random() < 0.2:
            rows.insert(
                chance.randrange(len(rows)), rows[at] if chance.random() < 0.5 else rows.pop(at)
            )
        else:
            payload = damaged_value(json.loads(rows[at].payload), chance)
            rows[at] = rows[at]._replace(payload=json.dumps(payload))
        forgery.reseal()
        taken.append(is_taken(forgery.packed(), stranger))
    assert not all(taken)
