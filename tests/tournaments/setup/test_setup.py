"""Presets, regulations, and the ways to enter."""

import pytest

from gameplay.matches.competition import competition_of
from tests.clubs.rosters.importing import imported
from tests.factories import TournamentFactory, add_members, draw, finish, state
from tests.tournaments.days import play, press, rows, tables
from tests.web import accept, api, submit, text_of, url
from tournaments.queries import applications
from tournaments.setup.presets import PRESETS


def as_shown(form):
    """What a browser would send if nothing on the form were touched."""
    values = {field.name: field.value() for field in form if not field.field.disabled}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def create(owner, club, preset="evening", **changes):
    address = url("new_tournament", club.id) + f"?preset={preset}"
    return submit(owner, address, **as_shown(owner.get(address).context["form"]) | changes)


def amend(owner, tournament, **changes):
    form = owner.get(url("regulations", tournament.stream)).context["forms"]["amend"]
    return press(owner, "regulations", tournament, "amend", **as_shown(form) | changes)


def entered(tournament):
    return [(each.name, each.unit_name) for each in state(tournament).entrants.values()]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_needs_only_a_name(club, owner, preset):
    rules = create(owner, club, preset, title="秋季赛").context["tournament"].regulations

    expected = PRESETS[preset].regulations
    assert (rules.hands, rules.minutes) == (expected["hands"], expected.get("minutes"))
    assert [stage.kind for stage in rules.stages] == [stage["kind"] for stage in expected["stages"]]


def test_a_changed_preset_reaches_every_match(club, owner):
    changes = {"table_size": 3, "hands": "", "minutes": 40, "match_points": "３／１／０"}
    options = {"option_scoring": "mingtang", "option_cap": "", "option_peng_upgrade": "on"}
    tournament = create(owner, club, title="秋季赛", **changes, **options).context["tournament"]
    press(owner, "entries", tournament, "members", people=add_members(club, 3), unit="甲队")

    (match,) = draw(tournament)

    assert (match.planned_hands, tournament.regulations.match_points) == (0, [3, 1, 0])
    assert match.options.items() >= {"cap": None, "peng_upgrade": True, "foul_points": 8}.items()
    assert {unit for _, unit in entered(tournament)} == {"甲队"}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"match_points": "4/2/1"}, "must be 4 whole numbers"),
        ({"hands": ""}, "or its minutes"),
        ({"criterion0": "lots"}, "only come last"),
        ({"criterion1": "match_points"}, "none twice"),
        ({"appeal_minutes": 10081}, "“Minutes to appeal” must be 1 to 10080"),
        ({"depth": "video"}, "Select a valid choice"),
        ({"stage0_kind": ""}, "“Stages” must be 1 to 6"),
        ({"stage0_rounds": 101}, "Stage 1: “Rounds in the stage” must be 1 to 100"),
        ({"stage1_kind": "swiss", "stage1_players": 1}, "Stage 2: “Players who make the cut”"),
        ({"stage0_kind": "knockout", "stage0_table_size": 2, "stage0_advance": 2}, "go on from"),
    ],
)
def test_bad_regulations_keep_the_form(club, owner, changes, words):
    page = create(owner, club, title="秋季赛", **changes)

    assert (page.status_code, words in text_of(page)) == (400, True)
    assert 'value="秋季赛"' in page.content.decode()


def test_under_way_only_what_is_still_to_come_can_change(club, owner):
    tournament = TournamentFactory(club=club)
    play(tournament, 2)

    refusals = [
        amend(owner, tournament, stage0_rounds=1),
        amend(owner, tournament, stage0_kind="groups"),
    ]
    locked = amend(owner, tournament, option_min_hu=1)
    accept(owner, amend(owner, tournament, stage0_rounds=2, stage1_kind="final"))

    assert all("have begun can't change" in text_of(page) for page in refusals)
    assert "can no longer be changed" in text_of(locked)
    assert owner.get(url("control", tournament.stream)).context["step"] == "cut"
    assert state(tournament).regulations.options["min_hu"] == 10


def test_how_results_are_recorded_can_change_in_the_middle_of_a_round(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    (match,) = draw(tournament)

    page = amend(owner, tournament, depth="paper", second_person="on", appeal_minutes=15)

    host = competition_of(match)
    assert (host.depth, host.second_person, host.appeal_minutes) == ("paper", True, 15)
    assert "What the tables record Paper sheets Confirming A second person" in text_of(page)


def test_the_api_changes_how_results_are_recorded(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    draw(tournament)
    address = f"tournaments/{tournament.stream}/"
    plan = api(owner, "GET", address).json()
    changes = {"depth": "points", "second_person": True, "appeal_minutes": 45}

    refused = api(owner, "PUT", address, plan | {"appeal_minutes": 0})
    api(owner, "PUT", address, plan | changes)

    assert refused.json()["code"] == "bad_regulations"
    assert api(owner, "GET", address).json().items() >= changes.items()


def test_a_public_sign_up_with_a_cap_and_a_waiting_list(club, owner, stranger):
    tournament = TournamentFactory(club=club, players=0, sign_up=True, cap=2)
    sign_up, answer = (url(name, tournament.stream) for name in ("sign_up", "answer_sign_ups"))
    pages = [
        submit(stranger, sign_up, name=name, contact=f"1380000000{number}")
        for number, name in enumerate("甲乙丙丁", 1)
    ]
    own = [page.redirect_chain[0][0] for page in pages]

    def status(place):
        return text_of(stranger.get(own[place]))

    assert "already signed up" in text_of(submit(stranger, sign_up, name="甲"))
    assert "13800000001" in text_of(owner.get(url("entries", tournament.stream)))
    submit(owner, answer, approve="all")
    third, fourth = (each.person for each in applications(state(tournament)))
    assert ("Your number is 2" in status(1), "Waiting list, place 2" in status(3)) == (True, True)
    assert "Only 0 of the 2 places" in text_of(submit(owner, answer, approve=third))

    press(owner, "entry", tournament, "withdraw", 1)
    submit(owner, answer, approve=third)
    accept(owner, submit(owner, answer, decline=fourth))
    amend(owner, tournament, sign_up="", public="on")

    assert ("Your number is 3" in status(2), "could not take" in status(3)) == (True, True)
    assert "13800000001" not in text_of(stranger.get(url("entries", tournament.stream)))
    assert "sign-up is closed" in text_of(submit(stranger, sign_up, name="戊"))


def test_only_those_who_checked_in_are_drawn_and_a_late_entry_joins_the_next_round(
    club, owner, referee
):
    tournament = TournamentFactory(club=club, players=5, check_in=True)
    assert owner.get(url("control", tournament.stream)).context["step"] == "check_in"
    submit(referee, url("check_in", tournament.stream), here="all")
    submit(referee, url("check_in", tournament.stream), away=2)
    play(tournament)
    assert sorted(tables(tournament)[0]) == sorted(rows(tournament)) == [1, 3, 4, 5]

    imported(owner, url("import_entries", tournament.stream), text="迟到甲\n迟到乙")
    draw(tournament)

    assert sorted(state(tournament).rounds[1].placed) == [1, 3, 4, 5, 6, 7]
    assert rows(tournament)[6].tally.match_points == 0


def test_a_player_who_withdrew_can_come_back(club, owner):
    tournament = TournamentFactory(club=club)
    press(owner, "entry", tournament, "withdraw", 3)
    assert 3 not in state(tournament).active

    press(owner, "entry", tournament, "return", 3)

    assert 3 in state(tournament).active


def test_finishing_seals_the_matches_until_it_is_reopened(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    (match,) = draw(tournament)
    assert "not confirmed yet" in text_of(press(owner, "control", tournament, "finish"))
    finish(match, 3, -1, -1, -1)

    sealed = press(owner, "control", tournament, "finish")
    reopen = url("reopen_match", match.stream)

    assert len(sealed.context["tournament"].fingerprint) == 64
    assert "tournament is finished" in text_of(submit(owner, reopen, reason="a slip"))
    press(owner, "reopen_tournament", tournament, "only", reason="a slip")
    assert not submit(owner, reopen, reason="a slip").context["match"].confirmed


@pytest.mark.parametrize(
    ("changes", "cuts"),
    [
        ({"stage1_kind": "final"}, [None, 4, 4]),
        ({"stage1_kind": "final", "stage1_groups": 0, "stage2_kind": ""}, [None, 4]),
        ({"table_size": 3}, [None, 16, 3]),
        ({"stage1_players": 3}, [None, 3, 3]),
    ],
)
def test_a_box_that_the_format_hides_is_never_the_cause_of_an_error(club, owner, changes, cuts):
    page = create(owner, club, "championship", title="两日赛", **changes)

    assert [stage.players for stage in page.context["tournament"].regulations.stages] == cuts


def test_saving_the_page_keeps_a_smaller_final_that_was_set_through_the_api(club, owner):
    stages = [{"kind": "swiss"}, {"kind": "final", "players": 3}]
    tournament = TournamentFactory(club=club, players=0, stages=stages)

    amend(owner, tournament, hands=4)

    assert (state(tournament).regulations.hands, state(tournament).next_stage.players) == (4, 3)
