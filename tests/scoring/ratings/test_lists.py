"""The rating list and the ladder."""

import io

import pytest
from openpyxl import load_workbook

from clubs.members import commands as clubs
from clubs.privacy.erasing import erase
from scoring.ratings.method import ESTABLISHED
from scoring.ratings.queries import ladder_of
from tests.factories import add_members, appoint, system
from tests.scoring.evenings import on_day, play, skills
from tests.web import api, submit, text_of, url


@pytest.fixture
def people(club):
    """The first two are established. The third is provisional, and the fourth has never played."""
    people = add_members(club, 4)
    for day in range(1, ESTABLISHED + 1):
        play(club, people[:2], *((1, -1) if day % 3 else (-1, 1)), at=on_day(day))
    play(club, people[1:3], -1, 1, at="2025-03-20T16:30+00:00")
    skills()
    return people


def listed(client, club):
    return api(client, "GET", f"clubs/{club.id}/ratings/daer/").json()


def test_the_list_ranks_the_established_and_marks_the_provisional(owner, club, people):
    first, second, third = (skills()[person].rating for person in people[:3])

    words = text_of(owner.get(url("ratings", club.id)))

    assert third > 1400 > second
    assert f"1 选手01 1 {first} 4 dan 10" in words
    assert f"2 选手02 2 {second} 11" in words
    assert f"— 选手03 3 {third} Provisional 1 2025-03-21" in words
    assert "选手04" not in words


def test_a_member_who_left_leaves_the_list(owner, club, people):
    clubs.remove_member(system(), club.id, people[0])

    rows = listed(owner, club)["players"]

    assert [(row["person"]["name"], row["rank"]) for row in rows] == [
        ("选手02", 1),
        ("选手03", None),
    ]


def test_the_list_says_when_the_job_has_results_to_take_in(owner, club, people):
    play(club, people[2:], 1, -1)
    assert "being counted" in text_of(owner.get(url("ratings", club.id)))
    assert listed(owner, club)["behind"]

    skills()
    assert not listed(owner, club)["behind"]


def test_the_list_downloads_as_a_workbook_and_as_csv(owner, club, people):
    workbook = owner.get(url("ratings_file", club.id, "daer", "xlsx")).content
    text = api(owner, "GET", f"clubs/{club.id}/ratings/daer/list.csv").content.decode("utf-8-sig")

    rows = list(load_workbook(io.BytesIO(workbook)).active.values)
    assert rows[1][:7] == (1, "1", "选手01", None, skills()[people[0]].rating, "4 dan", 10)
    assert text.splitlines()[3].endswith("Provisional,1,2025-03-21")


def test_the_club_edits_its_ladder_as_people_type_it(owner, club, people):
    typed = "学徒0\r\n\r\n１５００，高手\r\n2段\t1490\r\n"

    submit(owner, url("ladder", club.id), grades=typed)

    assert ladder_of(club.id) == [("高手", 1500), ("2段", 1490), ("学徒", 0)]
    assert [row["grade"] for row in listed(owner, club)["players"]] == ["高手", "学徒", ""]
    submit(owner, url("ladder", club.id), grades="")
    assert len(ladder_of(club.id)) == 9


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("高手", "“高手” needs a name and a whole number"),
        ("1500", "needs a name"),
        ("高手 1500.5", "needs a name"),
        ("高手 -5", "needs a name"),
        ("高手 10000", "must be 0 to 9999"),
        ("甲 1500\n乙 1500", "“乙” has the name or the rating of another"),
        ("\n".join(f"级 {n}" for n in range(51)), "at most 50"),
    ],
)
def test_a_bad_ladder_is_refused_and_stays_in_its_box(owner, club, typed, words):
    page = submit(owner, url("ladder", club.id), grades=typed)

    assert (page.status_code, words in text_of(page)) == (400, True)
    assert (typed in page.content.decode(), len(ladder_of(club.id))) == (True, 9)


def test_the_api_replaces_the_ladder(owner, club):
    grades = [{"name": "低", "least": 0}, {"name": "高", "least": 1600}]

    api(owner, "PUT", f"clubs/{club.id}/ladder/", {"grades": grades})

    assert api(owner, "GET", f"clubs/{club.id}/ladder/").json() == {"grades": grades[::-1]}


def test_members_read_the_list_and_only_organizers_change_the_ladder(club, client_of, outsider):
    member = client_of(appoint(club, "member"))
    reading = [url("ratings", club.id), url("ratings_file", club.id, "dice", "csv")]
    reading += [f"/api/v1/clubs/{club.id}/{path}" for path in ("ladder/", "ratings/dice/")]

    assert {member.get(address).status_code for address in reading} == {200}
    assert {outsider.get(address).status_code for address in reading} == {403}
    assert member.get(url("ratings", club.id, "chess")).status_code == 404
    assert submit(member, url("ladder", club.id), grades="").status_code == 403
    assert api(member, "PUT", f"clubs/{club.id}/ladder/", {"grades": []}).status_code == 403


@pytest.mark.parametrize("has_left", [False, True])
def test_erasing_a_member_moves_nobodys_rank(owner, club, people, has_left):
    def ranks():
        return [(row["person"]["id"], row["rank"]) for row in listed(owner, club)["players"]]

    if has_left:
        clubs.remove_member(system(), club.id, people[0])
    before = ranks()

    erase(system(), club.id, people[0])

    assert ranks() == before
    assert len(before) == 3 - has_left
    words = text_of(owner.get(url("ratings", club.id)))
    assert ("选手01" in words, "Anonymous" in words) == (False, not has_left)
