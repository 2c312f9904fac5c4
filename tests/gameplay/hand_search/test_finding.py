import html
import re
from datetime import date
from itertools import combinations
from uuid import UUID

import pytest
from django.utils.timezone import localdate

from clubs.members.commands import add_members as add_named
from clubs.members.commands import set_public
from clubs.members.merging import merge
from gameplay.desk.seats import mend_seats
from gameplay.hand_search import index, queries
from gameplay.hand_search.models import SearchTerm
from gameplay.matches import commands
from gameplay.matches.corrections import correct_points
from gameplay.matches.time_of_play import time_of_play
from gameplay.models import Match
from gameplay.rules.simulation import simulate
from ledger import jobs
from ledger.rebuilding import derived_models, rebuild
from ledger.store import SYSTEM
from tests.factories import (
    MatchFactory,
    TournamentFactory,
    accepted,
    add_members,
    appoint,
    draw,
    finish,
    record,
    state,
    system,
)
from tests.gameplay.desk.scenes import MISSED_PENG, POINTS, SPOT, assert_rebuilds, hand_of
from tests.gameplay.hand_search.libraries import (
    at,
    hand_with,
    listed,
    places,
    points,
    route,
    rows_of,
    upload,
)
from tests.scoring.evenings import on_day, start
from tests.services import ROOT
from tests.web import api, text_of, url
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive
from tournaments.entries.penalties import penalise
from tournaments.models import Tournament
from tournaments.results.commands import date_event, date_rounds

pytestmark = pytest.mark.database


@pytest.fixture
def people(club):
    return add_members(club, 6)


def links(response, part):
    found = re.findall(rf'href="([^"]*{part}[^"]*)"', response.content.decode())
    return [html.unescape(each) for each in found]


def test_every_filter_and_pair_of_filters_finds_what_the_sheets_show(
    owner, club, people, monkeypatch
):
    monkeypatch.setattr(index, "MATCHES_AT_ONCE", 2)
    monkeypatch.setattr(queries, "HANDS_A_PAGE", 7)
    everything = []
    for day, game in enumerate(["daer", "tiengow", "dice", "daer", "daer"], 1):
        match = start(club, people[day % 3 :][:4], on_day(day), game)
        upload(match, hand_with("hong")[0] if day == 4 else simulate(match.rules, 3, str(day)))
        record(match, points(20 * day, -20 * day, 0, 0, winner=0))
        if day % 2:
            record(match, points(1, -1, 0, 0), {"type": "penalty", "seat": 1, "foul": "other"})
            commands.confirm_match(system(), match.stream)
        sheet = api(owner, "GET", f"matches/{match.stream}/").json()
        everything[:0] = [(sheet, n, hand, day) for n, hand in enumerate(sheet["hands"], 1)]

    def has_won(sheet, hand, person):
        seats = [s for s, each in enumerate(sheet["players"]) if each["person"] == str(person)]
        if hand["outcome"] == "settled":
            return any(hand["deltas"][seat] > 0 for seat in seats)
        return hand["winner"] in seats

    def score(hand):
        return hand["score"] or {}

    wanted = {
        ("game", "daer"): lambda s, h, day: s["game"] == "daer",
        ("player", people[0]): lambda s, h, day: str(people[0]) in str(s["players"]),
        ("winner", people[2]): lambda s, h, day: has_won(s, h, people[2]),
        ("pattern", "hong"): lambda s, h, day: "hong" in score(h).get("patterns", ()),
        ("foul", "other"): lambda s, h, day: bool(h["fouls"]),
        ("min_value", 41): lambda s, h, day: score(h).get("value", max(h["deltas"])) >= 41,
        ("first_day", "2025-03-02"): lambda s, h, day: day >= 2,
        ("last_day", "2025-03-04"): lambda s, h, day: day <= 4,
        ("confirmed", "true"): lambda s, h, day: s["confirmed"],
    }
    for chosen in [(), *combinations(wanted, 1), *combinations(wanted, 2)]:
        due = [
            (sheet["id"], number)
            for sheet, number, hand, day in everything
            if all(wanted[each](sheet, hand, day) for each in chosen)
        ]
        assert places(owner, club, **dict(chosen)) == due, chosen
        assert len(chosen) != 1 or 0 < len(due) < len(everything)


def test_a_hand_in_progress_and_its_foul_show_nowhere(club, stranger, owner):
    match = MatchFactory(club=club, public=True)
    hand = hand_of(match, *MISSED_PENG)

    def shown(client):
        files = client.get(route(match.tournament, ".csv")).getvalue().decode()
        page = client.get(url("tournament_hands", match.tournament), {"foul": "any"})
        found = [places(client, match.tournament, **f) for f in ({}, {"foul": "missed_peng"})]
        return found, len(rows_of(files)), len(links(page, "/replay/"))

    assert shown(stranger) == shown(owner) == ([[], []], 0, 0)
    record(match, POINTS)
    assert shown(stranger) == ([at(match, 1)] * 2, 4, 1)
    commands.undo_move(system(), match.stream, hand)
    assert shown(stranger) == ([[], []], 0, 0)


def test_a_dismissed_foul_is_no_foul(club, owner, match):
    hand = hand_of(match, *MISSED_PENG, POINTS)
    foul = "matches/{}/hands/{}/fouls/{}/{}/{}/".format(match.stream, hand, *SPOT)

    assert api(owner, "POST", foul, {"ruling": "dismiss", "reason": "没有"}).status_code == 200

    assert places(owner, club, foul="any") == []
    assert {row["fouls"] for row in rows_of(owner.get(route(club, ".csv")).text)} == {""}


def test_a_tournaments_reader_learns_nothing_of_the_rest_of_the_club(club, stranger):
    match = MatchFactory(club=club, public=True)
    record(match, POINTS)
    (hidden,) = map(UUID, add_named(system(), club.id, ["欧阳不参赛"])["people"])
    record(start(club, [hidden, *match.people[:3]]), POINTS)
    page = url("tournament_hands", match.tournament)

    assert places(stranger, match.tournament, player=match.people[0]) == at(match, 1)
    assert "欧阳" not in stranger.get(page, {"player": hidden}).text
    assert "No player here" in stranger.get(page, {"player_name": "欧阳不参赛"}).text
    assert stranger.get(route(club)).status_code == 403


def test_it_follows_corrections_voids_mended_seats_and_merges(owner, club, people):
    match = start(club, people[:4])
    first, second = hand_of(match, POINTS), hand_of(match, POINTS)

    correct_points(system(), match.stream, second, {"deltas": [-90, 90, 0, 0], "winner": 1}, "错")
    assert places(owner, club, winner=people[0]) == at(match, 1)
    assert places(owner, club, winner=people[1], min_value=90) == at(match, 2)

    commands.void_hand(system(), match.stream, first, "错")
    assert places(owner, club, winner=people[0]) == []
    assert places(owner, club) == at(match, 1)

    accepted(mend_seats, match.stream, people[1], people[2], [], "坐错")
    assert places(owner, club, winner=people[1]) == []
    assert places(owner, club, winner=people[2]) == at(match, 1)

    later = start(club, [people[5], *people[:2], people[3]])
    record(later, POINTS)
    merge(system(), club.id, people[5], people[2])
    assert places(owner, club, winner=people[5]) == at(later, 1) + at(match, 1)
    assert_rebuilds()


def test_an_erased_name_is_in_no_list_or_file(owner, club, people):
    record(start(club, people[:4]), POINTS)

    erased = api(owner, "DELETE", f"clubs/{club.id}/members/{people[0]}/data/")

    assert erased.status_code == 200, erased.content
    for address in (url("club_hands", club.id), route(club), route(club, ".csv")):
        text = owner.get(address).text
        assert ("选手01" in text, "选手02" in text) == (False, True)


def test_an_ordinary_move_writes_nothing(match):
    record(match, MISSED_PENG[0])
    before = list(SearchTerm.objects.values())

    record(match, *MISSED_PENG[1:])

    assert list(SearchTerm.objects.values()) == before


def test_dates_are_the_time_of_play_and_follow_the_organizers(owner, club, people):
    tournament = TournamentFactory(club=club, players=4, stages=[{"kind": "swiss", "rounds": 2}])
    rounds = []
    for _ in range(2):
        rounds += draw(tournament)
        finish(rounds[-1], 3, -1, -1, -1)
    evening = start(club, people[:4], on_day(9))
    record(evening, POINTS)
    first, second = (at(match, 1) for match in rounds)

    date_event(system(), tournament.stream, date(2025, 3, 8), date(2025, 3, 10))
    assert "being brought up to date" in owner.get(url("club_hands", club.id)).text
    assert places(owner, club) == at(evening, 1) + second + first
    assert "being brought up to date" not in owner.get(url("club_hands", club.id)).text

    date_rounds(system(), tournament.stream, {2: date(2025, 3, 10)})
    assert places(owner, club) == second + at(evening, 1) + first
    assert places(owner, club, first_day="2025-03-08", last_day="2025-03-08") == first
    for model in derived_models():
        model.objects.all().delete()
    rebuild(lambda *_: None)
    assert places(owner, club) == second + at(evening, 1) + first


def test_an_imported_archives_hands_are_listed_at_their_time_of_play(outsider):
    archive = Archive((ROOT / "tests/tournaments/archive/version-1.paiju.zip").read_bytes())
    import_archive(SYSTEM, archive)

    hands = listed(outsider, archive.manifest.tournament)

    assert len(hands) == sum(match.hands for match in Match.objects.all()) > 0
    assert {hand["played_at"][:10] for hand in hands} == {
        localdate(time_of_play(match)).isoformat() for match in Match.objects.all()
    }


def test_a_page_keeps_its_place_while_hands_come_and_go(owner, club, people, monkeypatch):
    monkeypatch.setattr(queries, "HANDS_A_PAGE", 2)
    match = start(club, people[:4], on_day(1))
    hands = [str(hand_of(match, POINTS)) for _ in range(4)]
    (earlier,) = links(owner.get(url("club_hands", club.id)), "after=")

    record(start(club, people[:4]), POINTS)
    commands.void_hand(system(), match.stream, UUID(hands[0]), "错")

    page = owner.get(earlier)
    assert [str(each.each.hand.id) for each in page.context["hands"]] == hands[2:]


def test_a_pattern_on_a_players_page_leads_to_exactly_its_hands(club, client_of, stranger):
    events, seat = hand_with("hong")
    forfeited = MatchFactory(club=club)
    people, player = forfeited.people, forfeited.people[seat]
    counted = [start(club, people, on_day(2)), start(club, people, on_day(1))]
    anothers = start(club, people[1:] + people[:1])
    for match in (forfeited, *counted, anothers):
        upload(match, events)
        record(match, points(0, 0, 0, 0))
        commands.confirm_match(system(), match.stream)
    upload(start(club, people), events)
    entry = next(
        n
        for n, each in state(Tournament.objects.get(stream=forfeited.tournament)).entrants.items()
        if each.person == player
    )
    accepted(penalise, forfeited.tournament, entry, "forfeit", 1, "弃权")
    set_public(SYSTEM, club.id, player, True)
    jobs.catch_up()
    member = client_of(appoint(club, "member"), "zh-hans")

    page = member.get(url("player", club.id, player))
    found = member.get(links(page, "pattern=hong")[0])

    assert re.search("红胡[^×]*× 3", text_of(page))
    replays = links(found, "/replay/")
    assert replays == [url("replay", match.stream, 1) for match in (forfeited, *counted)]
    assert {member.get(each).status_code for each in replays} == {200}
    assert links(stranger.get(url("player", club.id, player)), "/hands/") == []


def test_a_player_is_typed_by_name_or_pinyin_and_namesakes_are_offered(owner, club):
    names = ["张伟", "张伟", "李娜", "王芳"]
    people = [*map(UUID, add_named(system(), club.id, names, namesakes=True)["people"])]
    record(start(club, people), POINTS)
    page = url("club_hands", club.id)

    assert owner.get(page, {"winner_name": "lina", "foul": ""}).url == f"{page}?winner={people[2]}"
    assert "Winner: 李娜" in owner.get(page, {"winner": people[2]}).text
    asked = owner.get(page, {"winner_name": "张 伟", "min_value": 2})
    assert links(asked, "winner=") == [f"{page}?winner={each}&min_value=2" for each in people[:2]]


@pytest.mark.parametrize(
    "query",
    [
        "game=chess",
        "pattern=x",
        "foul=x",
        "player=1",
        "min_value=-1",
        f"min_value={10**30}",
        "first_day=2025-02-30",
        "first_day=2025-03-02&last_day=2025-03-01",
        "after=x",
    ],
)
def test_a_bad_filter_is_refused_and_not_ignored(owner, club, match, query):
    record(match, POINTS)

    page = owner.get(f"{url('club_hands', club.id)}?{query}")

    assert (page.status_code, links(page, "/replay/")) == (400, [])
    assert re.search('class="(errorlist|notice error)" (id|role)', page.text)
    assert owner.get(route(club) + query).status_code == 400


def test_the_farthest_dates_are_taken(owner, club, match):
    record(match, POINTS)

    assert places(owner, club, first_day="0001-01-01", last_day="9999-12-31") == at(match, 1)
