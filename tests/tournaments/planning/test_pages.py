"""Planning a tournament, and holding one again."""

from datetime import date
from urllib.parse import urlencode

import pytest

from ledger.store import SYSTEM
from tests.factories import TournamentFactory, add_members, draw, finish, state, system
from tests.tabs import Tab
from tests.tournaments.public.festivals import picture
from tests.web import api, text_of, url
from tournaments.entries.commands import check_in, enter_members
from tournaments.models import Tournament
from tournaments.paperwork.commands import set_particulars, set_prizes
from tournaments.paperwork.prizes import Prize
from tournaments.paperwork.queries import particulars_of, prizes_of
from tournaments.publicity.pictures import pictures_of, set_picture
from tournaments.ranking.cuts import rounds_left
from tournaments.rounds.cuts import make_cut

NEEDS = {"game": "daer", "players": 48, "volunteers": 4, "start": "09:00", "hours": 8, "days": 1}


def planned(client, club, **changes):
    return Tab(client, url("plan_tournament", club.id) + "?" + urlencode(NEEDS | changes))


def test_a_plan_fills_the_regulations_the_timetable_and_the_days(club, owner):
    page = planned(owner, club, days=2, plan="swiss")
    shown = page.response.context["timetable"]
    assert "Tables of 4: 12." in text_of(page.response)

    for _ in range(2):
        page.send("Create", title="重阳杯", first_day="2030-10-05", option_min_hu=12)

    made = Tournament.objects.get()
    rules, event = made.regulations, text_of(owner.get(url("event", made.stream)))
    assert ([stage.kind for stage in rules.stages], rules.depth) == (["swiss"], "points")
    assert (rules.options["min_hu"], made.public) == (12, False)
    assert (made.first_day, made.last_day) == (date(2030, 10, 5), date(2030, 10, 6))
    assert sum(text.startswith("Round") for _, text in shown) == rules.stages[0].rounds
    assert " ".join(" ".join(row).strip() for row in shown) in event


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hours": 1}, "Nothing fits"),
        ({"players": 1}, "“Number of players” must be 2 to 4096"),
        ({"start": "20:00"}, "past midnight"),
        ({"hours": "NaN"}, "Enter a number"),
        ({"table_size": 5}, "can't be played by 5"),
    ],
)
def test_a_refusal_keeps_the_numbers(club, owner, changes, words):
    page = planned(owner, club, **changes).response

    assert (page.status_code, words in text_of(page)) == (400, True)
    assert page.context["form"]["volunteers"].value() == "4"


@pytest.mark.parametrize(("players", "days", "hours"), [(5, 1, 2), (18, 2, 2)])
def test_a_planned_tournament_has_the_rounds_of_its_timetable(club, owner, players, days, hours):
    needs = NEEDS | {"players": players, "days": days, "hours": hours, "start": "19:00"}
    plan = api(owner, "GET", f"clubs/{club.id}/plans/?{urlencode(needs)}").json()[-(days > 1)]
    made = api(owner, "POST", f"clubs/{club.id}/plans/", needs | {"title": "x", "plan": plan["id"]})
    tournament = Tournament.objects.get(stream=made.json()["id"])
    enter_members(system(), tournament.stream, add_members(club, players))
    check_in(system(), tournament.stream, [*range(1, players + 1)])

    for stage in range(len(tournament.regulations.stages)):
        if stage:
            make_cut(system(), tournament.stream, stage)
        while rounds_left(state(tournament)):
            for match in draw(tournament):
                finish(match, *{3: (7, 1, -8), 4: (9, 3, -4, -8)}[len(match.seats)])

    assert len(state(tournament).rounds) == sum(s["kind"] == "round" for s in plan["timetable"])


def test_the_api_names_the_plans_that_fit(club, owner):
    body = NEEDS | {"title": "x", "plan": "swiss_knockout"}

    assert "swiss_final" in api(owner, "POST", f"clubs/{club.id}/plans/", body).json()["message"]


def test_each_preset_says_what_it_takes(club, owner):
    takes = "For 96 players it takes about 19 hours without meals, and 24 scorers."

    assert takes in text_of(owner.get(url("new_tournament", club.id)))
    assert api(owner, "GET", "presets/").json()[2]["takes"] == takes


@pytest.fixture
def earlier(club):
    held = TournamentFactory(club=club, title="第三届重阳杯", public=True, sign_up=True, hands=12)
    day = date(2025, 10, 29)
    texts = {"place": "文化馆", "organizers": "县文旅局", "schedule": "9:00 报到"}
    set_particulars(SYSTEM, held.stream, texts | {"first_day": day, "sign_up_until": day})
    set_prizes(SYSTEM, held.stream, [Prize("巾帼奖", count=2, eligible="female")])
    set_picture(system(), held.stream, "logo", picture())
    return Tournament.objects.get(stream=held.stream)


def test_holding_it_again_copies_all_but_dates_and_players_and_is_private(owner, stranger, earlier):
    page = Tab(owner, url("repeat_tournament", earlier.stream))

    page.send("Create"), page.send("Create")

    new = Tournament.objects.exclude(stream=earlier.stream).get()
    undated = dict.fromkeys(("first_day", "last_day", "sign_up_until"))
    assert (new.title.text, state(new).entrants) == ("第四届重阳杯", {})
    assert new.stored_regulations == earlier.stored_regulations | {"sign_up": False}
    assert particulars_of(new) == particulars_of(earlier) | undated
    assert prizes_of(new) == prizes_of(earlier)
    old_logo, logo = (pictures_of(each.stream)["logo"].url for each in (earlier, new))
    assert owner.get(logo).content == owner.get(old_logo).content
    for address in (url("event", new.stream), url("sign_up", new.stream), logo):
        assert stranger.get(address).status_code != 200


def test_the_api_holds_it_again(owner, earlier):
    made = api(owner, "POST", f"tournaments/{earlier.stream}/repeat/", {"title": "再来"}).json()

    new = api(owner, "GET", f"tournaments/{made['id']}/").json()
    assert (new["title"], new["hands"], new["public"]) == ("再来", 12, False)
