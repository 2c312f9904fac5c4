"""A kind of stage is a class and a registry line, and nothing else knows it."""

import json
import re
from pathlib import Path

import pytest

import tournaments
from frame.phrases import phrase
from frame.refusals import Refused
from tests.factories import TournamentFactory
from tests.tournaments.days import play, press, ranks, tables
from tests.web import url
from tournaments.domain.events import SlotRequest
from tournaments.formats.base import DrawPlan, Format
from tournaments.formats.registry import FORMATS
from tournaments.formats.regulations import regulations_from
from tournaments.formats.requests import playing, request_for

ROOT = Path(tournaments.__file__).parent
KINDS = "|".join(FORMATS)
BRANCH = re.compile(
    rf"""(stage|plan|\])\.kind\b | kind\W{{0,3}}\s(==|!=|in|not\sin)\s\W{{0,2}}({KINDS})\b
    | \bis_({KINDS})\b | formats\.({KINDS})\b | formats\simport.*\b({KINDS})\b
    | ^\s*(case\s)?["']?(swiss|knockout|final)["']?:""",
    re.VERBOSE,
)


def test_nothing_outside_formats_asks_the_kind_of_a_stage():
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in ROOT.rglob("*")
        if path.suffix in (".py", ".html", ".js") and ROOT / "formats" not in path.parents
        for line in path.read_text(encoding="utf-8").splitlines()
        if BRANCH.search(line)
    ]
    assert found == []


class Ladder(Format):
    """Neighbours always meet, and a seat at the last round's top table ranks first."""

    name = phrase("Ladder")
    boxes = ("rounds",)
    criteria = {"top_table": phrase("Top table")}
    needs_results = True

    def plan(self, order):
        players = playing(self.state, first=order.standings)
        lots = [
            SlotRequest(slot, request_for(self, players[start : start + 4], order.seed))
            for slot, start in enumerate(range(0, len(players), 4), 1)
        ]
        return DrawPlan(lots, uses_results=bool(self.rounds))

    def figures(self, rounds, rank):
        return lambda entry: [entry in rounds[-1].seating.tables[0].entries]


def test_a_new_format_plays_a_stage_with_only_a_registry_entry(monkeypatch, club, owner):
    monkeypatch.setitem(FORMATS, "ladder", Ladder)
    tournament = TournamentFactory(club=club, stages=[{"kind": "ladder", "rounds": 2}])
    play(tournament, 2, strength=lambda entry: entry)
    assert [sorted(table) for table in tables(tournament)] == [[1, 2, 3, 4], [5, 6, 7, 8]]
    assert list(ranks(tournament)) == [4, 3, 2, 1, 8, 7, 6, 5]
    page = owner.get(url("regulations", tournament.stream))
    kind = page.context["forms"]["amend"].fields["stage0_kind"]
    assert json.loads(kind.widget.attrs["data-boxes"])["ladder"] == ["rounds", "online", "seconds"]
    assert owner.get(url("leaderboard", tournament.stream)).status_code == 200
    sheet = owner.get(url("spreadsheet", tournament.stream, "standings", "csv"))
    assert "Top table" in sheet.getvalue().decode()
    assert "Fingerprint" in press(owner, "control", tournament, "finish").text


def test_an_unknown_format_is_refused():
    with pytest.raises(Refused, match="schedule"):
        regulations_from({"game": "daer", "stages": [{"kind": "ladder"}]})
