import re

import pytest

from clubs.access.permissions import actor_of
from clubs.privacy.erasing import erase
from frame.qr_codes import qr_code
from gameplay.links.commands import table_paths
from gameplay.links.models import Link
from tests.factories import TournamentFactory, appoint, draw, state, system
from tests.tournaments.days import play, rows
from tests.tournaments.paperwork.events import SMALL, entered, play_out, set_hall_address
from tests.web import api, submit, text_of, url
from tournaments.entries import commands, penalties, substitutes
from tournaments.paperwork.contents import results_of

WHOLE = (
    "print",
    "print_entry_form",
    "print_programme",
    "print_cards",
    "print_results",
    "print_certificates",
)
BY_ROUND = ("print_tables", "print_names", "print_score_sheets")


def test_only_staff_open_the_documents(club, referee, stranger, outsider, client_of):
    tournament = TournamentFactory(club=club, public=True)
    set_hall_address(tournament)
    draw(tournament)
    addresses = [url(name, tournament.stream) for name in WHOLE]
    addresses += [url(name, tournament.stream, 1) for name in BY_ROUND]
    member = client_of(appoint(club, "member"))
    for address in addresses:
        found = [client.get(address).status_code for client in (stranger, outsider, member)]
        assert found == [302, 403, 403], address
    assert not Link.objects.exists()
    assert {referee.get(address).status_code for address in addresses} == {200}
    for name in ("particulars", "prizes"):
        assert referee.get(url(name, tournament.stream)).status_code == 403
        assert (
            api(referee, "PUT", f"tournaments/{tournament.stream}/{name}/", {}).status_code == 403
        )
        assert api(member, "GET", f"tournaments/{tournament.stream}/{name}/").status_code == 403


def test_an_empty_tournament_prints_what_it_can(club, owner):
    stream = TournamentFactory(club=club, players=0).stream
    assert {owner.get(url(name, stream)).status_code for name in WHOLE} == {200}
    assert {owner.get(url(name, stream, n)).status_code for name in BY_ROUND for n in (0, 1)} == {
        404
    }


def test_the_programme_says_what_the_organizer_typed(club, owner):
    tournament = TournamentFactory(club=club)
    typed = {
        "organizers": "Host: <b>Invented</b> bureau\r\n\r\n  Helped by: nobody ",
        "first_day": "2026-10-17",
        "place": "The hall",
        "referees": "Chief referee：Invented A",
        "schedule": "9:00–9:50 Round 1",
    }
    submit(owner, url("particulars", tournament.stream), **typed)
    page = owner.get(url("print_programme", tournament.stream))
    assert "Host: <b>Invented</b> bureau Helped by: nobody Oct. 17, 2026 The hall" in text_of(page)
    assert '<th scope="row">Chief referee</th><td class="left">Invented A' in page.text
    assert '<th scope="row">9:00–9:50</th><td class="left">Round 1' in page.text
    assert "Swiss, rounds: 5" in text_of(page)
    assert "1 选手01 2 选手02" in text_of(page)


def test_days_out_of_order_are_refused_and_nothing_typed_is_lost(club, owner):
    stream = TournamentFactory(club=club).stream
    days = {"first_day": "2026-10-17", "last_day": "2026-10-16"}
    page = submit(owner, url("particulars", stream), notices="Bring a pen.", **days)
    assert page.status_code == 400
    assert "needs a first day" in text_of(page)
    assert "Bring a pen." in text_of(page)
    path = f"tournaments/{stream}/particulars/"
    assert api(owner, "PUT", path, days).json()["code"] == "bad_days"
    assert api(owner, "PUT", path, {"place": "The hall"}).json()["place"] == "The hall"


def test_a_card_has_each_round_of_a_fixed_schedule_and_its_byes(club, owner):
    tournament = entered(club, 6, **SMALL)
    draw(tournament)
    first, *later = [*state(tournament).rounds, *state(tournament).drafts]
    entry = first.seating.byes[0]
    card = text_of(owner.get(url("print_cards", tournament.stream))).split("Player's card ·")[entry]
    seated = next(each for each in later if entry not in each.seating.byes)
    assert "1 Bye" in card
    assert f" {seated.number} 1 {seated.seating.tables[0].entries.index(entry) + 1} " in card


def test_seating_by_name_is_in_pinyin_order_with_substitutes_under_their_own(club, owner):
    tournament = TournamentFactory(club=club, players=0)
    names = ["曾甲", "单乙", "仇丙", "戴丁", "陈戊", "解己", "安庚", "张辛"]
    commands.enter_guests(system(), tournament.stream, [(name, "") for name in names])
    substitutes.substitute(system(), tournament.stream, 8, "白壬", 1, 1)
    draw(tournament)
    text = text_of(owner.get(url("print_names", tournament.stream, 1)))
    listed = re.findall(r"\b([A-Z]) ([一-鿿]{2})", text)
    assert " ".join(map("".join, listed)) == "A安庚 B白壬 C陈戊 D戴丁 Q仇丙 S单乙 X解己 Z曾甲"


def test_each_score_sheet_has_its_own_tables_link(club, owner):
    tournament = TournamentFactory(club=club)
    matches = draw(tournament)
    address = url("print_score_sheets", tournament.stream, 1)
    page = owner.get(address, headers={"host": "localhost"})
    assert "no QR codes yet" in text_of(page)
    assert url("hall_check", tournament.stream) in page.text
    assert 'class="qr"' not in page.text

    set_hall_address(tournament)
    page = owner.get(address, headers={"host": "localhost"})
    paths = table_paths(actor_of(club.owner), matches)
    for match, sheet in zip(matches, page.text.split('class="score-sheet"')[1:], strict=True):
        assert qr_code(f"http://192.0.2.10:80{paths[match.stream]}") in sheet
    assert "no-store" in page["Cache-Control"]


def test_the_results_book_has_the_fingerprint_once_there_is_one(club, owner):
    tournament = entered(club, 10, **SMALL)
    address = url("print_results", tournament.stream)
    assert "Provisional" in text_of(owner.get(address))
    play_out(tournament)
    tournament.refresh_from_db()
    text = text_of(owner.get(address))
    assert tournament.fingerprint in text.replace(" ", "")
    assert "Provisional" not in text
    assert "Lateness Penalty: 10 hand points" in text
    assert "not for print" not in text


@pytest.mark.parametrize("short_tables", [True, False])
def test_the_rounds_in_the_book_add_up_to_its_standings(club, short_tables):
    tournament = TournamentFactory(club=club, players=7, short_tables=short_tables)
    penalties.penalise(system(), tournament.stream, 1, "conduct", 1, "noise", None, 30, 1)
    play(tournament, 2)
    printed = [results_of(state(tournament), each) for each in state(tournament).rounds]
    lines = [s for each in printed for *_, seats in each.tables for s in seats]
    lines += [s for each in printed for s in each.byes]
    for entry, row in rows(tournament).items():
        own = [line.tally for line in lines if line.entrant.number == entry]
        assert sum(tally.match_points for tally in own) == row.tally.match_points
        assert sum(tally.hand_points for tally in own) == row.tally.hand_points


def test_an_erased_member_is_in_no_document(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    play(tournament)
    path = f"tournaments/{tournament.stream}"
    api(
        owner, "PUT", f"{path}/particulars/", {"referees": "裁判长：选手01", "organizers": "选手01"}
    )
    api(owner, "PUT", f"{path}/prizes/", {"prizes": [{"name": "选手01纪念奖", "count": 1}]})
    erase(system(), club.id, state(tournament).entrants[1].person)
    addresses = [url(name, tournament.stream) for name in WHOLE]
    addresses += [url(name, tournament.stream, 1) for name in BY_ROUND]
    text = " ".join(text_of(owner.get(address)) for address in addresses)
    assert "选手01" not in text
    assert "裁判长" in text


def test_a_paper_halls_sheets_do_not_promise_scoring_by_phone(club, owner):
    tournament = TournamentFactory(club=club, depth="paper")
    set_hall_address(tournament)
    draw(tournament)

    text = text_of(owner.get(url("print_score_sheets", tournament.stream, 1)))

    assert "Scan to see the result" in text
    assert "keep the score" not in text
    assert "can record" not in text
