"""Checking in, sign-ups, removing, and changing only what is named."""

import pytest

from clubs.models import Profile
from tests.factories import TournamentFactory, draw, state, system
from tests.gameplay.desk.scenes import playing_official
from tests.tournaments.days import play, press, tables
from tests.web import accept, api, submit, text_of, url
from tournaments import queries
from tournaments.entries import commands, penalties, sign_ups, withdrawals
from tournaments.rounds import drawing


def present(tournament):
    return [each.number for each in state(tournament).entrants.values() if each.checked_in]


def test_check_in_everyone_is_for_those_shown(club, owner):
    tournament = TournamentFactory(club=club, players=12, check_in=True)
    page = owner.get(url("entries", tournament.stream), {"q": "选手1"})
    assert "Check in everyone shown (3)" in text_of(page)

    address = url("check_in", tournament.stream) + "?q=选手1"
    after = submit(owner, address, here="all", shown=page.context["shown"])

    assert (present(tournament), len(after.context["listed"])) == ([10, 11, 12], 3)


def test_unticking_a_winner_in_a_knockout_asks_and_ticking_undoes_it(club, owner):
    stages = [{"kind": "knockout", "advance": 2}]
    tournament = TournamentFactory(club=club, check_in=True, stages=stages)
    address = url("check_in", tournament.stream)
    submit(owner, address, here="all")
    assert submit(owner, address, away=1).status_code == 200
    submit(owner, address, here=1)
    play(tournament)

    page = submit(owner, address, away=1)
    assert ("until checked in: 选手01 (1)." in text_of(page), 1 in present(tournament)) == (
        True,
        True,
    )
    accept(owner, page)
    assert 1 not in present(tournament)
    submit(owner, address, here=1)
    draw(tournament)

    assert 1 in tables(tournament)[0]


def test_a_program_that_checks_out_a_winner_is_asked_too(club, owner):
    tournament = TournamentFactory(club=club, check_in=True, stages=[{"kind": "knockout"}])
    commands.check_in(system(), tournament.stream, [*range(1, 9)])
    play(tournament)
    body = {"entries": [1], "present": False}

    asked = api(owner, "POST", f"tournaments/{tournament.stream}/check-in/", body)

    assert "until checked in: 选手01 (1)." in " ".join(asked.json()["consequences"])
    assert (asked.status_code, 1 in present(tournament)) == (409, True)


class TestSignUps:
    @pytest.fixture
    def tournament(self, club):
        return TournamentFactory(club=club, players=4, sign_up=True, stages=[{"kind": "swiss"}])

    def signed_up(self, tournament, *names):
        return [sign_ups.sign_up(system(), tournament.stream, n, "", "")["id"] for n in names]

    def queue(self, tournament):
        return [each.name for each in queries.applications(state(tournament))]

    def test_declining_asks_and_can_be_undone_with_the_same_place(self, tournament, owner):
        first, _ = self.signed_up(tournament, "甲一", "乙二")
        address = url("answer_sign_ups", tournament.stream)

        page = submit(owner, address, decline=first)
        assert ("甲一 is declined" in text_of(page), self.queue(tournament)) == (
            True,
            ["甲一", "乙二"],
        )
        after = accept(owner, page)
        assert ("Put back in the queue" in text_of(after), self.queue(tournament)) == (
            True,
            ["乙二"],
        )
        submit(owner, address, restore=first)

        assert self.queue(tournament) == ["甲一", "乙二"]

    def test_a_program_does_the_same(self, tournament, owner):
        people = self.signed_up(tournament, "甲一")
        path, body = (
            f"tournaments/{tournament.stream}/sign-ups/",
            {"people": people, "approve": False},
        )

        token = api(owner, "POST", f"{path}answer/", body).json()["token"]
        api(owner, "POST", f"{path}answer/", body, **{"Paiju-Accepts": token})
        declined = api(owner, "GET", f"{path}declined/").json()
        api(owner, "POST", f"{path}restore/", {"people": people})

        assert [each["name"] for each in declined] == self.queue(tournament) == ["甲一"]

    def test_approving_all_leaves_one_that_came_after_the_page(self, tournament, owner):
        self.signed_up(tournament, "甲一")
        shown = owner.get(url("entries", tournament.stream)).context["fitting"]
        self.signed_up(tournament, "乙二")

        submit(owner, url("answer_sign_ups", tournament.stream), approve="all", shown=shown)

        assert self.queue(tournament) == ["乙二"]

    def test_whoever_withdrew_no_longer_reads_that_they_are_entered(self, tournament, stranger):
        sent = sign_ups.sign_up(system(), tournament.stream, "甲一")
        sign_ups.answer_sign_ups(system(), tournament.stream, [sent["id"]], True)

        withdrawals.withdraw_player(system(), tournament.stream, 5)

        page = text_of(stranger.get(url("signed_up", tournament.stream, sent["key"])))
        assert ("You are entered" in page, "You have withdrawn" in page) == (False, True)

    def test_none_is_taken_once_the_last_round_is_seated(self, tournament, stranger):
        draw(tournament)

        refused = api(
            stranger, "POST", f"tournaments/{tournament.stream}/sign-ups/", {"name": "甲一"}
        )

        assert refused.json()["code"] == "sign_up_closed"
        assert "The sign-up is closed." in text_of(stranger.get(url("sign_up", tournament.stream)))


@pytest.mark.parametrize(
    ("stages", "last"),
    [
        ([{"kind": "swiss", "rounds": 5}, {"kind": "final"}], 6),
        (
            [
                {"kind": "swiss"},
                {"kind": "knockout", "players": 8, "table_size": 2},
                {"kind": "final"},
            ],
            3,
        ),
        ([{"kind": "knockout", "table_size": 2}], 3),
    ],
)
def test_a_substitute_is_only_for_rounds_that_will_be_played(club, owner, stages, last):
    tournament = TournamentFactory(club=club, stages=stages, check_in=True)
    path = f"tournaments/{tournament.stream}/entries/1/substitute/"

    page = press(owner, "entry", tournament, "substitute", 1, name="替补甲", first_round=40)
    answers = [api(owner, "POST", path, {"name": "甲", "first_round": n}) for n in (last + 1, last)]

    assert f"Name a round from 1 to {last}." in text_of(page)
    assert [answer.status_code for answer in answers] == [400, 200]


class TestRemoving:
    def test_a_mistaken_entry_goes_and_its_number_is_not_given_again(self, club, owner):
        tournament = TournamentFactory(club=club, players=5)
        person = state(tournament).entrants[5].person

        page = press(owner, "entry", tournament, "remove", 5)
        again = commands.enter_members(system(), tournament.stream, [person])

        assert ([each.number for each in page.context["listed"]], again["entries"]) == (
            [1, 2, 3, 4],
            [6],
        )

    def test_a_draft_that_seats_them_goes_too_after_a_question(self, club, owner):
        tournament = TournamentFactory(club=club, players=5)
        drawing.draw_round(system(), tournament.stream, 1, "s")
        path = f"tournaments/{tournament.stream}/entries/5/"

        preview = api(owner, "DELETE", path).json()
        api(owner, "DELETE", path, **{"Paiju-Accepts": preview["token"]})

        assert "is thrown away" in preview["consequences"][0]
        assert (state(tournament).drafts, [*state(tournament).entrants]) == ([], [1, 2, 3, 4])

    def test_nothing_goes_once_a_round_is_published(self, club, owner):
        tournament = TournamentFactory(club=club, players=4)
        draw(tournament)
        path = f"tournaments/{tournament.stream}/"

        answers = [api(owner, "DELETE", each) for each in (path, f"{path}entries/1/")]

        assert [each.json()["code"] for each in answers] == ["under_way", "on_record"]

    def test_an_empty_tournament(self, club, owner):
        tournament = TournamentFactory(club=club, players=0, title="误建的比赛")

        page = press(owner, "regulations", tournament, "remove")

        assert (page.status_code, "误建的比赛" in text_of(page)) == (200, False)
        assert api(owner, "GET", f"tournaments/{tournament.stream}/").status_code == 404

    def test_a_tournament_with_entries_names_them_first(self, club, owner):
        tournament = TournamentFactory(club=club, players=2)
        path = f"tournaments/{tournament.stream}/"

        preview = api(owner, "DELETE", path).json()
        api(owner, "DELETE", path, **{"Paiju-Accepts": preview["token"]})

        assert "选手01 (1), 选手02 (2)" in preview["consequences"][0]
        assert api(owner, "GET", f"clubs/{club.id}/tournaments/").json() == []


class TestPut:
    def test_a_fixed_table_leaves_the_team_and_the_team_the_table(self, club, owner):
        tournament = TournamentFactory(club=club, players=1)

        for body in ({"unit": "甲队"}, {"fixed_table": 3}, {}):
            assert (
                api(owner, "PUT", f"tournaments/{tournament.stream}/entries/1/", body).status_code
                == 200
            )

        entrant = state(tournament).entrants[1]
        assert (entrant.unit_name, entrant.fixed_table) == ("甲队", 3)

    def test_a_members_name_is_refused_and_not_dropped(self, club, owner):
        path = f"tournaments/{TournamentFactory(club=club, players=1).stream}/entries/1/"

        assert api(owner, "PUT", path, {"name": "另一个"}).json()["code"] == "not_a_guest"

    @pytest.mark.parametrize(
        ("body", "following"),
        [
            ({"title": "新名", "game": "daer"}, set()),
            ({"hands": 4}, set()),
            ({"table_size": 2}, {"match_points"}),
            ({"game": "tiengow"}, {"options"}),
        ],
    )
    def test_a_tournament_keeps_what_is_not_named(self, club, owner, body, following):
        stages = [{"kind": "swiss", "rounds": 7}, {"kind": "knockout", "players": 16}]
        made = TournamentFactory(club=club, players=0, public=True, stages=stages, minutes=90)
        path = f"tournaments/{made.stream}/"
        before = api(owner, "GET", path).json()

        assert api(owner, "PUT", path, body).status_code == 200

        after = api(owner, "GET", path).json()
        assert {key for key in after if after[key] != (before | body)[key]} - {"seq"} == following


class TestARefereeWhoPlays:
    @pytest.fixture
    def tournament(self, club):
        return TournamentFactory(club=club)

    @pytest.fixture
    def player(self, club, tournament, client_of):
        return client_of(playing_official(club, "referee", state(tournament).entrants[1].person))

    def penalise(self, client, tournament, entry, kind="forfeit", number=1):
        fields = {"kind": kind, "round": number, "reason": "seen"}
        return press(client, "penalise_player", tournament, "only", entry, **fields).status_code

    def test_penalises_only_at_other_tables(self, tournament, player):
        draw(tournament)
        own, other = sorted(tables(tournament), key=lambda table: 1 not in table)

        assert self.penalise(player, tournament, max(own)) == 403
        assert self.penalise(player, tournament, max(own), "disqualification", 2) == 403
        assert self.penalise(player, tournament, other[0]) == 200
        body = {"entry": max(own), "kind": "forfeit", "round": 1, "reason": "seen"}
        path = f"tournaments/{tournament.stream}/penalties/"
        assert api(player, "POST", path, body).status_code == 403

    def test_does_not_lift_their_own_even_with_no_table(self, tournament, player):
        given = penalties.penalise(system(), tournament.stream, 1, "disqualification", 1, "seen")
        path = f"tournaments/{tournament.stream}/penalties/{given['penalty']}/lift/"

        assert api(player, "POST", path, {"reason": "unfair"}).status_code == 403
        page = url("lift_penalty", tournament.stream, given["penalty"])
        assert submit(player, page, form="only", reason="unfair").status_code == 403
        assert state(tournament).disqualified == {1}

    def test_the_only_official_may(self, club, tournament, owner):
        person = state(tournament).entrants[1].person
        Profile.objects.filter(person=person).update(account=club.owner)
        draw(tournament)

        assert self.penalise(owner, tournament, 1) == 200
