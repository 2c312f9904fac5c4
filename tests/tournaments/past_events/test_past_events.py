"""An event known by its final standings alone. All the people are invented."""

from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.members.commands import add_people
from clubs.members.merging import merge, undo_merge
from clubs.members.people import guests_of
from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from frame.refusals import Refused
from ledger import jobs
from ledger.store import SYSTEM
from scoring.ratings.models import PlayerResult
from tests.factories import TournamentFactory, draw, finish, state, system
from tests.tabs import Tab
from tests.tournaments.past_events.standings import enter
from tests.web import api, text_of, url
from tournaments.past_events.models import FinalPlace, PastEvent

STANDINGS = "1 张伟 合江 12\n2 李娜 泸县 9.5\n2 王芳 合江 9.5\n4 刘洋 -3"
HEADING = {"title": "首届重阳杯", "day": "2015-10-21", "game": "daer"}


def member(club, name, **details):
    (person,) = add_people(system(), club.id, [{"name": name, **details}], True)["people"]
    return UUID(person)


def preview(owner, club, **typed):
    return Tab(owner, url("new_past_event", club.id)).send("Preview", **HEADING | typed)


def people_in(event):
    return [
        *FinalPlace.objects.filter(event=event).order_by("number").values_list("person", flat=True)
    ]


def test_it_is_previewed_saved_once_marked_and_private_until_published(club, owner, stranger):
    zhang = member(club, "张伟")
    seen = preview(owner, club, text=STANDINGS)
    assert "张伟 (member 1)" in text_of(seen.response)
    assert not PastEvent.objects.exists()

    page, _again = seen.send("Import"), seen.send("Import")

    event = PastEvent.objects.get()
    assert "1 张伟 合江 12.0 2 李娜 泸县 9.5 2 王芳 合江 9.5 4 刘洋 −3.0" in text_of(
        page.response
    ).replace("-", "−")
    assert (people_in(event)[0], len(guests_of(club.id))) == (zhang, 3)
    assert "Final standings only" in text_of(owner.get(url("past_events", club.id)))
    assert stranger.get(page.address).status_code != 200
    published = page.send("Publish")
    assert "首届重阳杯 Final standings only" in text_of(stranger.get(page.address))
    published.send("Make it private")
    assert stranger.get(page.address).status_code != 200


def test_a_file_is_read_and_a_doubt_is_asked_about(club, owner):
    _, second = member(club, "张伟"), member(club, "张伟")
    file = SimpleUploadedFile("成绩.csv", "名次,姓名\n1,张伟\n弃权,李娜\n".encode("gb18030"))
    seen = preview(owner, club, file=file)

    assert "agree to leave them out" in text_of(seen.send("Import").response)
    assert "Say who these are first: 张伟" in text_of(
        seen.send("Import", leave_out_refused="on").response
    )
    seen.send("Import", leave_out_refused="on", choices=f"0:{second}")

    assert people_in(PastEvent.objects.get()) == [second]


def test_a_namesake_can_be_somebody_else_and_nobody_has_two_places(club, owner):
    zhang = member(club, "张伟")
    seen = preview(owner, club, text="1 张伟 合江\n2 张伟 泸县")

    twice = seen.send("Import", choices=[f"0:{zhang}", f"1:{zhang}"])
    seen.send("Import", choices=["0:new", f"1:{zhang}"])

    assert "can't have two places" in text_of(twice.response)
    first, second = people_in(PastEvent.objects.get())
    assert first != second == zhang


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"day": "2199-01-01"}, "after today"),
        ({"text": " "}, "Paste the standings"),
        ({"text": "5000 张伟"}, "at most 4096"),
        ({"text": "1 张伟 99999999999"}, "Points are from"),
    ],
)
def test_bad_input_keeps_what_was_typed(club, owner, typed, words):
    page = preview(owner, club, **{"text": STANDINGS} | typed)

    assert (page.response.status_code, words in text_of(page.response)) == (400, True)
    assert page.box("title", "Preview") == "首届重阳杯"


def test_going_back_from_the_preview_keeps_the_text(club, owner):
    back = preview(owner, club, text=STANDINGS).send("Change the text")

    assert back.box("text", "Preview").split() == STANDINGS.split()
    assert back.box("day", "Preview") == "2015-10-21"


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_a_correction_keeps_who_everybody_is_even_the_erased(club, client_of, language):
    event = enter(club, STANDINGS + "\n5 张伟 纳溪 -4")
    before = people_in(event)
    erase(system(), club.id, before[1])
    form = Tab(client_of(club.owner, language), url("correct_past_event", event))
    show, save = ("Preview", "Import") if language == "en" else ("预览", "确认导入")
    text = form.box("text", show).replace("刘洋,", "刘洋,古蔺") + "6，赵敏，合江，-5"

    page = form.send(show, text=text, title="第二届").send(save)

    assert people_in(event)[:5] == before
    shown = text_of(page.response).replace("−", "-")
    assert "2 匿名 Anonymous 1 泸县 9.5 2 王芳 合江 9.5 4 刘洋 古蔺 -3.0" in shown
    assert "5 张伟 纳溪 -4.0 6 赵敏 合江 -5.0" in shown
    assert "第二届" in shown


def test_a_correction_begun_before_another_is_stopped(club, owner):
    address = url("correct_past_event", enter(club, STANDINGS))
    old = Tab(owner, address)
    Tab(owner, address).send("Preview", text="1 赵敏").send("Import")

    page = old.send("Preview").send("Import")

    assert (page.response.status_code, FinalPlace.objects.count()) == (409, 1)


def test_an_old_tab_does_not_bring_an_erased_name_back(club, owner):
    event = enter(club, STANDINGS)
    old = Tab(owner, url("correct_past_event", event))
    erase(system(), club.id, people_in(event)[1])

    assert old.send("Preview").send("Import").response.status_code == 409
    assert "李娜" not in text_of(owner.get(url("past_event", event)))


def test_it_counts_for_a_series_until_it_is_removed_and_never_for_ratings(club, owner):
    played = TournamentFactory(club=club, players=4, title="今年")
    (match,) = draw(played)
    finish(match, 6, 2, -3, -5)
    last = next(e.name for e in state(played).entrants.values() if e.person == match.people[3])
    event = enter(club, f"1 {last} 7\n2 李娜 5\n2 王芳 5")
    form = Tab(owner, url("new_series", club.id))
    assert "首届重阳杯 (final standings only)" in text_of(form.response)

    page = form.send("Save", name="总积分", tournaments=[played.stream, event])

    series = page.response.context["series"].id
    board = api(owner, "GET", f"series/{series}/leaderboard/").json()
    assert "首届重阳杯 Final standings only" in text_of(page.response)
    assert [each["is_by_standings"] for each in board["tournaments"]] == [True, False]
    totals = {row["name"]: row["total"] for row in board["rows"]}
    assert (totals[last], totals["李娜"]) == ("4", "3/2")
    api(owner, "PUT", f"series/{series}/", {"adds_up": "match_points"})
    assert api(owner, "GET", f"series/{series}/leaderboard/").json()["rows"][0]["total"] == "7"
    jobs.catch_up()
    assert PlayerResult.objects.count() == 4

    Tab(owner, url("past_event", event)).send("Remove")

    assert owner.get(url("past_event", event)).status_code == 404
    assert len(api(owner, "GET", f"series/{series}/leaderboard/").json()["rows"]) == 4
    assert api(owner, "PUT", f"series/{series}/", {"best": 1}).status_code == 200


def test_a_series_of_match_points_refuses_an_event_without_points(club, owner):
    body = {"name": "x", "tournaments": [str(enter(club, "1 张伟"))], "adds_up": "match_points"}

    assert "has no points" in api(owner, "POST", f"clubs/{club.id}/series/", body).json()["message"]


def test_merging_reaches_it_and_can_be_undone_after_a_correction(club, owner):
    event = enter(club, STANDINGS)
    kept, (zhang, li, *_) = member(club, "张卫"), people_in(event)
    with pytest.raises(Refused, match="Both have a place"):
        merge(system(), club.id, zhang, li)

    merge(system(), club.id, kept, zhang)
    corrected = Tab(owner, url("correct_past_event", event)).send("Preview").send("Import")
    undo_merge(system(), club.id, kept, zhang)

    assert "1 张卫" in text_of(corrected.response)
    assert "1 张伟" in text_of(owner.get(url("past_event", event)))


def test_erasing_and_a_persons_export_reach_it(club, owner):
    event = enter(club, "1 欧阳明秀 合江 3\n2 李娜 欧阳明秀队 1", title="欧阳明秀 纪念赛")
    person = people_in(event)[0]
    (exported,) = data_of(SYSTEM, club.id, person)["past_events"]
    assert (exported["rank"], exported["unit"]) == (1, "合江")
    assert "欧阳明秀" in text_of(owner.get(url("past_event", event)))

    erase(system(), club.id, person)

    page = text_of(owner.get(url("past_event", event)))
    assert "欧阳明秀" not in page
    assert "1 匿名 Anonymous 1 合江 3" in page


def test_the_api_previews_enters_changes_corrects_and_removes(club, owner, stranger):
    body, events = HEADING | {"text": STANDINGS}, f"clubs/{club.id}/past-events/"
    seen = api(owner, "POST", events + "preview/", body).json()
    one = f"past-events/{api(owner, 'POST', events, body).json()['id']}/"
    assert [(row["rank"], row["points"]) for row in seen["rows"]][:2] == [(1, "12"), (2, "9.5")]
    assert api(stranger, "GET", one).status_code == 403

    api(owner, "PUT", one, {"public": True})
    rows = api(owner, "POST", one + "correction/preview/", {"text": "1 李娜 泸县"}).json()["rows"]
    api(owner, "POST", one + "correction/", {"text": "1 李娜 泸县"})

    assert api(stranger, "GET", one).json().items() >= HEADING.items()
    assert api(stranger, "GET", one + "standings/").json() == [
        {"rank": 1, "person": rows[0]["person"], "name": "李娜", "unit": "泸县", "points": None}
    ]
    assert api(owner, "DELETE", one).status_code == 200
    assert api(owner, "GET", events).json() == []
