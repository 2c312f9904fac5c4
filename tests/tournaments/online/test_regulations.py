"""Making a stage online, and what then makes way in the hall's pages."""

import msgspec
import pytest

from frame.refusals import Refused
from tests.factories import ClubFactory, TournamentFactory, draw, state
from tests.tabs import forms_in
from tests.tournaments.days import press
from tests.tournaments.online.stages import devices_for, online_tournament, owner_of
from tests.web import api, text_of, url
from tournaments.domain.regulations import Stage

pytestmark = pytest.mark.django_db


def amend(client, tournament, **boxes):
    page = client.get(url("regulations", tournament.stream)).content.decode()
    values = next(form.values for form in forms_in(page) if "stage0_kind" in form.values)
    return press(client, "regulations", tournament, "amend", **values | boxes)


def test_the_form_makes_a_stage_online_and_its_seconds_can_change_during_play(client_of):
    tournament = TournamentFactory(public=True)
    client = client_of(owner_of(tournament))

    refused = amend(client, tournament, stage0_online="on", stage0_seconds=4)
    page = amend(client, tournament, stage0_online="on", stage0_seconds=45)

    assert "“Seconds for a decision” must be 5 to 600." in text_of(refused)
    assert "online, with 45 seconds for a decision" in text_of(page)
    assert "by a private link" in text_of(client.get(url("event", tournament.stream)))
    assert draw(tournament)[0].online == {"seconds": 45, "bots": [""] * 4, "wait": 300}
    assert "Stages that have begun" in text_of(amend(client, tournament, stage0_online=""))
    amend(client, tournament, stage0_seconds=90)
    assert state(tournament).stage == Stage("swiss", 5, online=True, seconds=90)


def test_only_a_playable_game_has_online_stages(client_of):
    club = ClubFactory()
    client, plan = client_of(club.owner), {"title": "骰子", "game": "dice"}
    path, stages = f"clubs/{club.id}/tournaments/", [{"kind": "swiss", "online": True}]

    refused, made = (
        api(client, "POST", path, plan | {"stages": stages}),
        api(client, "POST", path, plan),
    )

    assert refused.status_code == 400
    assert "can't be played online" in refused.json()["message"]
    assert "stage0_online" not in client.get(url("regulations", made.json()["id"])).content.decode()


def test_a_stage_that_was_stored_before_is_in_the_hall():
    assert not msgspec.convert({"kind": "swiss", "rounds": 3}, Stage).online


def test_an_online_round_has_no_paper_and_no_hall(client_of):
    tournament = online_tournament(depth="paper", hands=None, minutes=30)
    client, stream = client_of(owner_of(tournament)), tournament.stream
    devices_for(tournament, [1])

    before = text_of(client.get(url("control", stream)))
    draw(tournament)

    control = text_of(client.get(url("control", stream)))
    assert "Players who have not opened their link: 3." in before
    assert "Their results confirm themselves." in control
    assert "Hall check" not in control
    assert "Score sheets" not in text_of(client.get(url("print", stream)))
    for address in (url("print_score_sheets", stream, 1), url("grid", stream, 1)):
        assert "there is no sheet to enter" in text_of(client.get(address, follow=True))


def test_a_fixed_schedule_waits_for_its_online_tables():
    tournament = TournamentFactory(stages=[{"kind": "schedule", "rounds": 2, "online": True}])
    draw(tournament)

    with pytest.raises(Refused, match="not confirmed"):
        draw(tournament)
