"""A small tournament with a bit of everything, and ways to meddle with its archive."""

import io
import json
import zipfile
from contextlib import contextmanager
from uuid import UUID

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from clubs.members.commands import save_members
from gameplay.matches import commands as gameplay
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from gameplay.rules.record import write_record
from gameplay.rules.simulation import simulate_hands
from ledger.chain import GENESIS, EventRow, hash_of
from ledger.store import SYSTEM
from tests.factories import ClubFactory, TournamentFactory, draw, system
from tests.tournaments.days import results
from tests.web import submit, url
from tournaments.archive.exporting import export_archive
from tournaments.entries import commands, penalties, sign_ups, substitutes
from tournaments.rounds import commands as rounds
from tournaments.setup import commands as setup

PRIVATE = ["13800000001", "13900000002", "birth_year", "late on the bus", "落选者"]


def played_tournament(club, public=True):
    tournament = TournamentFactory(
        club=club,
        title="虚构杯 Invented Cup",
        players=0,
        public=public,
        hands=1,
        sign_up=True,
        stages=[{"kind": "swiss", "rounds": 2}],
    )
    stream = tournament.stream
    details = [{"name": f"选手{n}", "phone": "13800000001", "birth_year": 1951} for n in "甲乙丙丁"]
    members = [*map(UUID, save_members(system(), club.id, details)["people"])]
    commands.enter_members(system(), stream, members, "梅队")
    commands.enter_guests(system(), stream, [(f"选手{n}", "兰队") for n in "戊己庚"])
    sign_ups.sign_up(system(), stream, "落选者", "落选者的单位", "13900000002")
    draw(tournament)
    rounds.cancel_round(system(), stream, 1)
    for match in draw(tournament):
        (hand,) = simulate_hands(match.rules, 1, f"table {match.table}")
        record = "".join(write_record(match.rules, [""] * match.rules.seats, hand))
        gameplay.upload_record(system(), match.stream, record.encode())
        gameplay.confirm_match(system(), match.stream)
    substitutes.substitute(system(), stream, 2, "替补辛", 2, 2)
    match = draw(tournament)[0]
    gameplay.record_move(system(), match.stream, {"type": "result", "deltas": [1, -1, 0, 0]})
    correct_points(
        system(), match.stream, hands_of(match).get().id, {"deltas": [2, -2, 0, 0]}, PRIVATE[3]
    )
    gameplay.void_hand(system(), match.stream, hands_of(match).get().id, PRIVATE[3])
    penalties.penalise(system(), stream, 3, "lateness", 2, PRIVATE[3], minutes=5)
    results(tournament)
    setup.finish_tournament(system(), stream)
    tournament.refresh_from_db()
    return tournament


@contextmanager
def elsewhere():
    """Whatever happens in here happened on another installation."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def foreign_archive(**more):
    with elsewhere():
        return export_archive(SYSTEM, played_tournament(ClubFactory(), **more).stream)


def upload(client, data):
    return submit(client, url("imports"), archive=SimpleUploadedFile("cup.paiju.zip", data))


def send(client, data):
    return client.post("/api/v1/archives/", data, "application/zip")


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Forgery:
    """An archive taken apart, by somebody who has read its format."""

    def __init__(self, data):
        files = files_in(data)
        self.manifest = json.loads(files.pop("manifest.json"))
        self.streams = {
            name[len("streams/") : -len(".jsonl")]: [
                EventRow(*json.loads(r)) for r in text.splitlines()
            ]
            for name, text in files.items()
        }
        self.tournament = self.manifest["tournament"]
        self.matches = list(json.loads(self.streams[self.tournament][-1].payload)["heads"])

    def change(self, stream, type_, last=False, **values):
        rows = self.streams[stream]
        at = [n for n, row in enumerate(rows) if row.type == type_][-1 if last else 0]
        rows[at] = rows[at]._replace(payload=json.dumps(json.loads(rows[at].payload) | values))

    def first(self, stream, type_):
        return next(json.loads(row.payload) for row in self.streams[stream] if row.type == type_)

    def rename(self, old, new):
        for stream, rows in self.streams.items():
            self.streams[stream] = [r._replace(payload=r.payload.replace(old, new)) for r in rows]
        self.manifest = json.loads(json.dumps(self.manifest).replace(old, new))

    def rechain(self, stream):
        head = GENESIS
        for at, row in enumerate(self.streams[stream]):
            row = row._replace(stream=stream, seq=at + 1)
            head = hash_of(row, head)
            self.streams[stream][at] = row._replace(hash=head)
        return head

    def reseal(self):
        """Every hash agrees again, under a new fingerprint."""
        heads = {}
        for stream, rows in self.streams.items():
            old = [row.hash for row in rows]
            heads[stream] = self.rechain(stream)
            for was, row in zip(old, rows, strict=True):
                if stream != self.tournament and was != row.hash:
                    self._rest_on(was, row.hash)
        sealed = {match: heads[match] for match in self.matches}
        self.change(self.tournament, "tournament.finished", last=True, heads=sealed)
        self.manifest["fingerprint"] = self.rechain(self.tournament)

    def _rest_on(self, old, new):
        rows = self.streams[self.tournament]
        rows[:] = [row._replace(payload=row.payload.replace(old, new)) for row in rows]

    def packed(self):
        files = {
            f"streams/{stream}.jsonl": "".join(json.dumps(row) + "\n" for row in rows)
            for stream, rows in self.streams.items()
        }
        return zipped({"manifest.json": json.dumps(self.manifest), **files})
