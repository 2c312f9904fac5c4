"""Quick scoring on the scorer's page."""

import json

import pytest

from gameplay.club_tables.commands import start_table
from gameplay.models import Match
from ledger.verification import verify
from tests.factories import MatchFactory, add_members, system
from tests.gameplay.scorer.phones import Phone, link_of, tap
from tests.web import api, submit, text_of, url

OWN_DRAW = {"dealer": 0, "winner": 1, "tier": 2, "patterns_zimo": "on"}


@pytest.fixture
def table(club):
    return MatchFactory(club=club, depth="summary")


def test_a_tournaments_table_scores_by_summaries_and_its_record_replays(
    table, stranger, referee, paiju, tmp_path
):
    phone = Phone(stranger, link_of(table))

    state = phone.send(tap("summary", **OWN_DRAW))["state"]
    assert state["due"] == ["deal", 1]
    assert "(2 + 1) × 2 = 6" in state["scene"]
    assert phone.send(tap("summary", dealer=1, winner=""))["state"]["due"] == ["deal", 1]

    table.refresh_from_db()
    assert table.totals == [-9, 13, 1, -5]
    file = tmp_path / "table.paiju.jsonl"
    file.write_bytes(referee.get(url("download", table.stream)).getvalue())
    replayed = json.loads(paiju("replay", str(file), "--json").out)
    assert replayed["totals"] == table.totals
    assert [hand["outcome"] for hand in replayed["hands"]] == ["win", "exhausted"]
    assert "(2 + 1) × 2 = 6" in paiju("replay", str(file)).out
    assert "(2 + 1) × 2 = 6" in text_of(referee.get(url("replay", table.stream, 1)))
    assert verify(lambda done, total: None).findings == []


def test_it_ends_a_hand_that_was_begun_move_by_move_and_can_be_undone(match, stranger):
    phone = Phone(stranger, link_of(match))
    phone.play({"type": "deal", "dealer": 1})

    phone.send(tap("summary", dealer=0, winner=2, tier=1))
    match.refresh_from_db()
    assert (match.hands, match.totals) == (1, [-3, -3, 5, 1])

    assert phone.send(tap("undo"))["state"]["over"] is False


def test_a_summary_that_cannot_be_says_why_and_saves_nothing(table, stranger):
    answer = Phone(stranger, link_of(table)).send(tap("summary", **OWN_DRAW | {"winner": 2}))

    assert answer["saved"] == 0
    assert "is the sitter" in answer["refusal"]


def test_a_program_sends_a_summary_too(club, table, referee):
    def send(match, **summary):
        return api(referee, "POST", f"matches/{match.stream}/summaries/", {"summary": summary})

    won = send(table, dealer=0, winner=0, tier=1, patterns=["hong"])

    assert won.json()["verdict"]["deltas"] == [10, -6, 2, -6]
    assert send(table, dealer=0, winner=None).json()["verdict"]["outcome"] == "exhausted"
    assert send(MatchFactory(club=club, game="dice"), dealer=0).json()["code"] == "no_summary"


def test_the_page_is_told_who_sits_out_and_who_deals_next(table, stranger):
    deal = stranger.get(link_of(table)).context["config"]["deals"][3]

    assert deal["out"] == {"1": "Sitter"}
    assert [deal["next"][winner] for winner in ("3", "0", "")] == [3, 0, 3]


def test_a_club_table_remembers_how_the_last_was_scored(club, referee, stranger):
    people, address = add_members(club, 3), url("new_table", club.id, "daer")
    assert referee.get(address).context["form"]["depth"].value() == "summary"
    assert (
        referee.get(url("new_table", club.id, "dice")).context["form"]["depth"].value() == "points"
    )

    start_table(system(), club.id, "daer", people, {"scoring": "mingtang"}, 5, depth="points")

    form = referee.get(address).context["form"]
    shown = {name: form[name].value() for name in ("depth", "hands", "option_scoring")}
    assert shown == {"depth": "points", "hands": 5, "option_scoring": "mingtang"}
    pad = submit(referee, address, people=people, **shown, option_cap=32)
    assert pad.context["config"]["depth"] == "points"
    # Nobody's regulations hold a club table to it.
    by_link = stranger.get(link_of(Match.objects.first())).context["config"]
    assert (by_link["depth"], by_link["depths"][0]) == ("points", "moves")
