"""Whoever holds the paper can follow it to its figures."""

import io
import re

from openpyxl import load_workbook

from tests.factories import TournamentFactory, accepted, draw, finish, system
from tests.tournaments.days import play
from tests.tournaments.public.festivals import festival, play_to_the_end
from tests.web import api, text_of, url
from tournaments.entries import commands, substitutes, withdrawals


def sheet_of(client, tournament, name):
    response = api(client, "GET", f"tournaments/{tournament.stream}/spreadsheets/{name}.xlsx")
    return load_workbook(io.BytesIO(response.getvalue())).active


def test_a_teams_total_adds_up_from_the_stage_that_all_played(club, owner):
    tournament = festival(club)
    play_to_the_end(tournament)
    book = text_of(owner.get(url("print_results", tournament.stream)))

    earlier = book.split("Preliminaries: the results of those who went on")[1].split("Team ranks")[
        0
    ]
    assert "1 1 赵文 梅山镇 8 " in earlier
    assert len(re.findall("[梅兰].镇", earlier)) == 4
    parts, total = re.search(r"梅山镇 (赵文 8(?: \+ \S+ \d+){3}) (\d+)", book).groups()
    assert sum(map(int, re.findall(r"\d+", parts))) == int(total)
    assert "count up to the end of the Preliminaries" in book

    header, *rows = sheet_of(owner, tournament, "standings").values
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    members = [row for row in rows if row["Unit"] == "梅山镇"]
    assert sum(row["Preliminaries: match points"] for row in members) == int(total)
    assert [row["Finals: rank"] for row in rows] == [1, 2, 3, 4, *[None] * 4]


def test_thirds_are_decimals_all_down_their_column(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    finish(draw(tournament)[0], 1, 1, 1, -3)
    for name in ("print_results", "leaderboard"):
        text = text_of(owner.get(url(name, tournament.stream)))
        assert (text.count("2.33 +1 "), text.count("0.00 −3 ")) == (3, 1)
    sheet = sheet_of(owner, tournament, "standings")
    assert {cell.number_format for cell in sheet["E"][1:]} == {"0.00"}
    assert {cell.number_format for cell in sheet["F"][1:]} == {"General"}


def test_a_knockouts_order_is_explained(club, owner):
    tournament = TournamentFactory(
        club=club, players=8, stages=[{"kind": "knockout", "advance": 2}]
    )
    play(tournament, 2)
    book = text_of(owner.get(url("print_results", tournament.stream)))
    exits = re.findall(r"Round (\d), place (\d) at the table", book)
    assert " ".join(map("".join, exits)) == "21 22 23 24 13 13 14 14"
    for name in ("print_results", "print_programme", "leaderboard"):
        assert "reached a later round ranks higher" in text_of(
            owner.get(url(name, tournament.stream))
        )


def test_the_programme_lists_everybody_who_played(club, owner):
    tournament = TournamentFactory(club=club, players=9)
    stream = tournament.stream
    withdrawals.withdraw_player(system(), stream, 9)
    substitutes.substitute(system(), stream, 2, "替补甲", 1, 1)
    play(tournament)
    accepted(withdrawals.withdraw_player, stream, 3)
    commands.enter_guests(system(), stream, [("迟来乙", "")])
    text = text_of(owner.get(url("print_programme", stream)))
    assert "2 选手02 2 替补甲 Substitute 3 选手03 Withdrawn" in text
    assert "8 选手08 10 迟来乙" in text


def test_namesakes_get_certificates_that_differ(club, owner):
    tournament = TournamentFactory(club=club, players=0)
    people = [{"name": "张伟", "birth_year": year} for year in (1950, 1960, 1970, 1980)]
    commands.enter_people(system(), tournament.stream, people)
    play(tournament)
    path = f"tournaments/{tournament.stream}/prizes/"
    api(owner, "PUT", path, {"prizes": [{"name": "奖", "count": 2}]})
    text = text_of(owner.get(url("print_certificates", tournament.stream)))
    assert re.findall(r"张伟 Entry no\. (\d)", text) == ["1", "2"]
