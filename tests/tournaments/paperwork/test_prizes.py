import pytest

from clubs.members.merging import merge
from clubs.models import Profile
from clubs.privacy.erasing import erase
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from tests.factories import TournamentFactory, accepted, add_members, draw, finish, state, system
from tests.tournaments.days import play
from tests.web import api, submit, text_of, url
from tournaments.entries import commands, penalties
from tournaments.setup.commands import finish_tournament, reopen_tournament


def winners(client, tournament, *prizes):
    path = f"tournaments/{tournament.stream}"
    assert api(client, "PUT", f"{path}/prizes/", {"prizes": prizes}).status_code == 200
    return awarded(client, tournament)


def awarded(client, tournament):
    path = f"tournaments/{tournament.stream}"
    return {
        award["prize"]["name"]: [(w["place"], w["entry"] or w["name"]) for w in award["winners"]]
        for award in api(client, "GET", f"{path}/awards/").json()
    }


def places(found):
    return {name: [place for place, _ in listed] for name, listed in found.items()}


def rows_of(*prizes):
    fields = {"form-TOTAL_FORMS": len(prizes), "form-INITIAL_FORMS": 0}
    for n, prize in enumerate(prizes):
        fields |= {f"form-{n}-{k}": v for k, v in ({"eligible": "all"} | prize).items()}
    return fields


def test_tiers_by_share_are_rounded_up_and_follow_one_another(club, owner):
    tournament = TournamentFactory(club=club, players=22, criteria=["match_points", "lots"])
    play(tournament)
    tiers = [{"name": "A", "share": 5}, {"name": "B", "share": 10}, {"name": "C", "count": 1}]
    assert places(winners(owner, tournament, *tiers)) == {"A": [1, 2], "B": [3, 4, 5], "C": [6]}


def test_all_who_tie_for_the_last_place_win_and_the_next_tier_has_fewer(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    finish(draw(tournament)[0], 5, 5, -4, -6)
    tiers = [
        {"name": "Gold", "count": 1},
        {"name": "Silver", "count": 1},
        {"name": "Bronze", "count": 1},
    ]
    assert places(winners(owner, tournament, *tiers)) == {
        "Gold": [1, 1],
        "Silver": [],
        "Bronze": [3],
    }
    page = owner.get(url("print_certificates", tournament.stream))
    assert page.text.count('class="certificate"') == 3
    assert "winners can still change" in text_of(page)


def test_categories_by_sex_age_and_team(club, owner):
    tournament = TournamentFactory(club=club, players=0)
    people = [
        {"name": "甲", "unit": "梅队", "sex": "male", "birth_year": 1957},
        {"name": "乙", "unit": "兰队", "sex": "female", "birth_year": 1980},
        {"name": "丙", "unit": "兰队", "sex": "female", "birth_year": 1956},
        {"name": "丁", "unit": "梅队"},
    ]
    commands.enter_people(system(), tournament.stream, people)
    api(owner, "PUT", f"tournaments/{tournament.stream}/particulars/", {"first_day": "2026-01-01"})
    play(tournament)
    assert winners(
        owner,
        tournament,
        {"name": "Women", "count": 3, "eligible": "female"},
        {"name": "Seniors", "count": 3, "min_age": 70},
        {"name": "Under 70", "share": 50, "max_age": 69},
        {"name": "Teams", "count": 1, "eligible": "teams"},
    ) == {
        "Women": [(1, 2), (2, 3)],
        "Seniors": [(1, 3)],
        "Under 70": [(1, 1)],
        "Teams": [(1, "梅队")],
    }
    assert "is filled in: 丁 (4)" in text_of(owner.get(url("print", tournament.stream)))


def test_nobody_wins_before_a_result_or_when_disqualified_or_as_a_filler(club, owner):
    tournament = TournamentFactory(club=club, players=3)
    commands.add_filler(system(), tournament.stream)
    everyone = {"name": "All", "share": 100}
    assert winners(owner, tournament, everyone) == {}
    play(tournament)
    penalties.penalise(system(), tournament.stream, 1, "disqualification", 1, "marked cards")
    assert winners(owner, tournament, everyone) == {"All": [(1, 2), (2, 3)]}


def test_the_organizer_sets_the_prizes_on_their_page(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    play(tournament)
    assert "First prize × 1" in text_of(owner.get(url("print", tournament.stream)))
    fields = rows_of({"name": "Cup", "count": 2}, {"name": "Old", "count": 1, "remove": "on"}, {})
    page = text_of(submit(owner, url("prizes", tournament.stream), **fields))
    assert "Cup × 2" in page
    assert "First prize" not in page
    assert "Old" not in page


@pytest.mark.parametrize(
    ("prize", "told"),
    [
        ({}, "needs either a count or a share"),
        ({"count": 1, "share": 5}, "needs either a count or a share"),
        ({"count": 1, "eligible": "teams", "min_age": 60}, "which have no age"),
        ({"count": 1, "min_age": 70, "max_age": 60}, "is above the oldest"),
        ({"share": 101}, "must be 1 to 100"),
    ],
)
def test_a_prize_that_makes_no_sense_is_refused_and_kept_on_the_form(club, owner, prize, told):
    stream = TournamentFactory(club=club, players=0).stream
    page = submit(owner, url("prizes", stream), **rows_of({"name": "Cup", **prize}))
    assert page.status_code == 400
    assert told in text_of(page)
    assert 'value="Cup"' in page.text


def test_a_form_without_its_row_count_is_refused(club, owner):
    stream = TournamentFactory(club=club, players=0).stream
    assert submit(owner, url("prizes", stream)).status_code == 400


def test_a_prize_with_no_name_is_refused_with_the_reason(club, owner):
    tournament = TournamentFactory(club=club, players=0)
    fields = rows_of({"name": "Cup", "count": 2}, {"name": " ", "count": 17})

    page = submit(owner, url("prizes", tournament.stream), **fields)

    assert page.status_code == 400
    assert "A prize open to “All players” has no name" in text_of(page)
    assert 'value="17"' in page.text
    path, nameless = f"tournaments/{tournament.stream}/prizes/", {"name": "", "count": 1}
    assert "name" in api(owner, "PUT", path, {"prizes": [nameless]}).json()["message"]
    assert len(api(owner, "GET", path).json()["prizes"]) == 4


def test_a_prize_that_nobody_wins_stays_on_the_list_and_says_so(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    play(tournament)

    assert winners(owner, tournament, WOMEN) == {"Women": []}
    assert "Women (Nobody wins it)" in text_of(owner.get(url("print", tournament.stream)))
    assert "Women Nobody wins it" in text_of(owner.get(url("print_results", tournament.stream)))
    assert 'class="certificate"' not in owner.get(url("print_certificates", tournament.stream)).text


WOMEN = {"name": "Women", "count": 1, "eligible": "female"}
SENIORS = {"name": "Seniors", "count": 1, "min_age": 70}
WON = {"Women": [(1, 2)], "Seniors": [(1, 3)]}


@pytest.fixture
def played(club, owner):
    """Entries 2 and 3 are women, and 3 and 4 are 70 in its year. They finish in that order."""
    tournament = TournamentFactory(club=club, players=4)
    tournament.people = {number: e.person for number, e in state(tournament).entrants.items()}
    for number, sex, born in ((2, "female", 1980), (3, "female", 1955), (4, "male", 1955)):
        Profile.objects.filter(person=tournament.people[number]).update(sex=sex, birth_year=born)
    api(owner, "PUT", f"tournaments/{tournament.stream}/particulars/", {"first_day": "2025-05-01"})
    play(tournament)
    assert winners(owner, tournament, WOMEN, SENIORS) == WON
    return tournament


@pytest.mark.parametrize("change", ["erase", "edit", "merge", "date"])
def test_the_winners_are_sealed_at_the_finish(club, owner, played, change):
    finish_tournament(system(), played.stream)

    if change == "erase":
        erase(system(), club.id, played.people[2])
    elif change == "edit":
        Profile.objects.filter(person=played.people[1]).update(sex="female", birth_year=1940)
    elif change == "merge":
        (kept,) = add_members(club, 1)
        Profile.objects.filter(person=kept).update(sex="male")
        merge(system(), club.id, kept, played.people[2])
    else:
        api(owner, "PUT", f"tournaments/{played.stream}/particulars/", {"first_day": "2020-05-01"})
    rebuild(quietly)

    assert awarded(owner, played) == WON
    assert winners(owner, played, WOMEN | {"count": 2})["Women"] == [(1, 2), (2, 3)]


def test_a_prize_added_after_the_finish_is_sealed_when_it_is_saved(club, owner, played):
    finish_tournament(system(), played.stream)
    assert winners(owner, played, WOMEN | {"eligible": "male"}) == {"Women": [(1, 4)]}

    Profile.objects.filter(person=played.people[1]).update(sex="male")

    assert awarded(owner, played) == {"Women": [(1, 4)]}


def test_reopening_takes_in_new_details_but_an_erased_winner_stays(club, owner, played):
    erase(system(), club.id, played.people[2])
    assert awarded(owner, played) == WON
    finish_tournament(system(), played.stream)
    assert "sealed at the finish" in text_of(owner.get(url("print", played.stream)))
    Profile.objects.filter(person=played.people[1]).update(birth_year=1940)

    accepted(reopen_tournament, played.stream, "a year of birth was missing")
    finish_tournament(system(), played.stream)

    assert awarded(owner, played) == WON | {"Seniors": [(1, 1)]}
