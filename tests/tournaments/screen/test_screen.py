"""The big screen's slides, and steering it by the remote and the API."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.factories import TournamentFactory, draw, record, state, system
from tests.tournaments.days import play, press, results
from tests.tournaments.public.festivals import BORN, NAMES, PHONE, festival, play_to_the_end
from tests.web import api, text_of, url
from tournaments.publicity.announcements import announcements_of, remove_announcement
from tournaments.publicity.models import Announcement
from tournaments.ranking.cuts import shortlist
from tournaments.rounds.cuts import make_cut
from tournaments.screen.screen import SLIDES

POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}


def turns(client, tournament, query=""):
    """Every page, by following the address that each gives for the next."""
    pages = {}
    while True:
        page = client.get(url("projector", tournament.stream) + query)
        here, query = (
            html.unescape(re.search(f'data-{name}="(.*?)"', page.text)[1])
            for name in ("here", "next")
        )
        if here in pages:
            return list(pages.values())
        pages[here] = page


def slides(client, tournament, query=""):
    return [re.search(r'"slide-(\w+)', page.text)[1] for page in turns(client, tournament, query)]


def steer(client, tournament, slide, **more):
    return api(client, "POST", f"tournaments/{tournament.stream}/screen/", {"slide": slide, **more})


def cut(tournament):
    now = state(tournament)
    listed = shortlist(now, now.stage_number + 1)
    make_cut(system(), tournament.stream, now.stage_number + 1, listed.due[: listed.places])


def test_left_to_itself_it_follows_the_day(club, owner, stranger):
    tournament = festival(club)
    assert slides(stranger, tournament) == ["title", "announcement"]
    draw(tournament)
    assert slides(stranger, tournament) == ["seating", "announcement"]

    Announcement.objects.update(posted=timezone.now() - timedelta(days=2))
    press(owner, "control", tournament, "start", number=1, minutes=50)
    assert slides(stranger, tournament) == ["seating", "clock", "standings", "teams"]
    results(tournament)
    assert slides(stranger, tournament) == ["standings", "teams"]

    play(tournament)
    cut(tournament)
    draw(tournament)
    (final,) = turns(stranger, tournament)
    assert "Finals" in text_of(final)
    assert "Champion" not in text_of(final)
    results(tournament)
    final, standings, _ = map(text_of, turns(stranger, tournament))
    assert f"Champion {NAMES[0]}" in final
    assert re.search(r"Rank Name Match points Hand points Finals 1 .* Preliminaries 5 ", standings)


@pytest.mark.parametrize(
    "regulations",
    [{"players": 101}, {"players": 45, "table_size": 2, "stages": [{"kind": "knockout"}]}],
)
def test_nobody_falls_off_it(club, stranger, regulations):
    tournament = TournamentFactory(club=club, public=True, **regulations)
    draw(tournament)
    everybody = sorted(each.name for each in state(tournament).entrants.values())

    for only in ("seating", "standings"):
        pages = turns(stranger, tournament, f"?only={only}")
        assert len(pages) > 1
        assert sorted(re.findall(r"选手\d+", " ".join(map(text_of, pages)))) == everybody


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("?slide=3&only=", ["seating"]),
        ("?slide=5&only=standings", ["standings"]),
        ("?only=clock", ["seating"]),
        ("?only=podium&page=-1&choice=x", ["seating"]),
        ("?slide=seating&page=999999", ["seating"]),
    ],
)
def test_an_old_or_mistyped_address_still_shows_something(club, stranger, query, shown):
    tournament = TournamentFactory(club=club, public=True)
    draw(tournament)

    assert slides(stranger, tournament, query) == shown


def test_a_choice_starts_at_its_first_page_and_leaves_a_screen_that_has_its_own(club, owner):
    tournament = TournamentFactory(club=club, players=28)
    draw(tournament)

    remote = press(owner, "screen_remote", tournament, "choose", slide="standings")

    assert "Now on the screen Individual standings" in text_of(remote)
    assert "Page 1 of 2" in text_of(turns(owner, tournament, "?slide=standings&page=2")[0])
    assert slides(owner, tournament, "?only=seating") == ["seating"]
    press(owner, "screen_remote", tournament, "choose", slide="automatic")
    assert slides(owner, tournament) == ["seating"]


def test_an_announcement_is_posted_and_put_up_until_it_is_removed(club, owner, stranger):
    tournament = TournamentFactory(club=club, public=True)

    press(owner, "screen_remote", tournament, "announce", text="<b>请到三号门</b>")

    (page,) = turns(stranger, tournament)
    assert "&lt;b&gt;请到三号门" in page.text
    (posted,) = announcements_of(tournament.stream)
    remove_announcement(system(), tournament.stream, posted.id)
    assert slides(stranger, tournament) == ["title"]
    assert "has nothing to show now" in text_of(owner.get(url("screen_remote", tournament.stream)))


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"slide": "table", "table": 3}, "This round has no table 3."),
        ({"slide": "table", "table": 10**30}, "This round has no table"),
        ({"slide": "table"}, "Give the number"),
        ({"slide": "podium", "revealed": 3}, "waits until the last round is confirmed"),
        ({"slide": "bracket"}, "has nothing to show yet"),
        ({"slide": "announcement"}, "Type an announcement"),
        ({"slide": "fireworks"}, "not a valid choice"),
    ],
)
def test_what_cannot_be_shown_is_refused_and_changes_nothing(club, owner, choice, cause):
    tournament = TournamentFactory(club=club)
    draw(tournament)
    steer(owner, tournament, "title")

    refused = steer(owner, tournament, **choice)

    assert refused.status_code == 400
    assert cause in refused.text
    assert slides(owner, tournament) == ["title"]


def test_a_podium_holds_no_name_before_it_is_revealed(club, owner):
    tournament = festival(club)
    play_to_the_end(tournament)

    def named():
        (page,) = turns(owner, tournament, "?slide=standings")
        return {name for name in NAMES if name in page.text.replace("<wbr>", "")}

    order = api(owner, "GET", f"tournaments/{tournament.stream}/leaderboard/").json()
    third_to_first = [row["entry"]["name"] for row in order[2::-1]]
    for revealed in (0, 1, 1, 2, 3, 0):
        press(owner, "screen_remote", tournament, "choose", slide="podium", revealed=revealed)
        assert named() == set(third_to_first[:revealed])

    assert steer(owner, tournament, "podium", revealed=4).status_code == 400
    steer(owner, tournament, "team_podium", revealed=1)
    told = api(owner, "GET", f"tournaments/{tournament.stream}/screen/").json()
    assert (told["showing"], told["revealed"], told["places"]) == (["team_podium"], 1, 2)
    shown = text_of(turns(owner, tournament)[0])
    assert ("兰溪镇" in shown, "梅山镇" in shown) == (True, False)


def test_players_who_tie_share_a_step(club, owner):
    stages = [{"kind": "swiss", "rounds": 1}]
    tournament = TournamentFactory(club=club, stages=stages, criteria=["match_points"])
    play(tournament)

    steer(owner, tournament, "podium", revealed=2)

    step = r"(?:选手\d+ ){2}"
    assert re.search(f"{step}3 Third place {step}1 Champion", text_of(turns(owner, tournament)[0]))


def test_every_slide_of_a_private_tournament_is_its_clubs_alone(club, owner, stranger):
    tournament = festival(club, public=False)
    play_to_the_end(tournament)
    address = url("projector", tournament.stream)

    for slide in SLIDES.keys() - {"clock", "bracket"}:
        assert steer(owner, tournament, slide, table=1, revealed=2).status_code == 200
        shown = owner.get(address, headers={"paiju-refresh": "1"})
        assert f'"slide-{slide}"' in shown.text
        assert not re.search(rf"{PHONE}|\b{BORN}\b", text_of(shown))
        for headers in ({}, {"paiju-refresh": "1"}, {"accept": "text/event-stream"}):
            assert stranger.get(address, headers=headers).status_code in (302, 403, 404)


@pytest.mark.parametrize(
    "stages", [[{"kind": "knockout"}], [{"kind": "knockout"}, {"kind": "final", "carry": "none"}]]
)
def test_the_bracket_ends_in_the_finals_result_and_its_champion(club, stranger, stages):
    tournament = TournamentFactory(club=club, public=True, stages=stages)
    play(tournament)
    if len(stages) > 1:
        cut(tournament)
    (final,) = draw(tournament)
    assert slides(stranger, tournament) == ["finals"]
    record(final, {"type": "result", "deltas": [0, 0, 0, 0]})
    assert "Champion" not in stranger.get(url("bracket", tournament.stream)).text

    results(tournament)

    page = text_of(stranger.get(url("bracket", tournament.stream)))
    assert "Champion 选手01" in page
    assert re.search(r"Final table Table 1 1 选手01 ✓ \+9 2 选手02 \+3 ", page)
    assert "Champion 选手01" in turns(stranger, tournament, "?only=bracket")[0].text
