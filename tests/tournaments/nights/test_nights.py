"""Club night, through its page and its routes."""

from datetime import timedelta
from uuid import UUID

import pytest
from django.utils import timezone

from clubs.members.commands import add_members as add_named
from clubs.members.merging import merge
from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from gameplay.models import Match
from ledger import jobs
from ledger.rebuilding import rebuild
from ledger.store import SYSTEM
from scoring.ratings.models import PlayerResult
from tests.factories import ClubFactory, accepted, add_members, appoint, record, system
from tests.tabs import forms_in
from tests.web import accept, api, submit, text_of, url
from tournaments.nights import commands
from tournaments.nights.attendance import nights_between
from tournaments.nights.commands import RollCall
from tournaments.nights.models import Night
from tournaments.nights.queries import read_evening


@pytest.fixture
def people(club):
    return add_members(club, 12)


@pytest.fixture
def night(club, people):
    """Nine have come, and a match is one hand."""
    night = UUID(commands.begin_night(system(), club.id, RollCall(people[:9]))["id"])
    commands.set_scoring(system(), night, "daer", {}, "summary", 1, 4, True)
    return night


def drawn(night):
    made = commands.draw_tables(system(), night)["matches"]
    return [Match.objects.get(stream=match) for match in made]


def play(match, points=2):
    others = len(match.seats) - 1
    record(match, {"type": "result", "deltas": [points * others, *[-points] * others]})


def here(night):
    return [each.name for each in read_evening(night).here]


def form_on(page, action):
    return next(f for f in forms_in(page.content.decode()) if f.attributes.get("action") == action)


def test_a_night_from_the_ticks_to_the_ranking(referee, club, people):
    page = submit(referee, url("tonight", club.id), here=people[:9])
    night = page.context["night"].id
    assert "3 + 3 + 3" in text_of(page)
    assert referee.get(url("tonight", club.id)).url == url("night", night)
    submit(referee, url("night_scoring", night), hands=1, table_size=4, rated="on", depth="summary",
           option_scoring="tiers")  # fmt: skip

    first = submit(referee, url("draw_night", night)).context["evening"].playing
    play(first[0].match, 5)
    play(first[2].match, 1)
    submit(referee, url("night", night), names="王来宾")
    second = submit(referee, url("draw_night", night)).context["evening"].playing

    assert [(table.number, len(table.players)) for table in second] == [(1, 4), (2, 3), (3, 3)]
    assert second[1].match == first[1].match
    for table in second:
        play(table.match, 1)
    page = submit(referee, url("end_night", night))
    ranking, (picture,) = read_evening(night).ranking, page.context["pictures"]
    assert (ranking[0].rank, ranking[0].person) == (1, first[0].players[0])
    assert (len(ranking), sum(row.tally.hand_points for row in ranking)) == (10, 0)
    assert all(row.person.name in str(picture.shapes) for row in ranking)
    assert "The evening's ranking" in text_of(referee.get(url("night", night)))
    jobs.catch_up()
    assert PlayerResult.objects.filter(rated=True).count() == 16
    (held,) = nights_between(club.id, timezone.localdate(), timezone.localdate())
    assert len(held.people) == 10
    rebuild(lambda done, total: None)
    assert read_evening(night).ranking == ranking


def test_the_next_night_is_scored_alike_and_lists_the_regulars_first(referee, club, people):
    begun = commands.begin_night(system(), club.id, RollCall(people[-2:], names=["王来宾"]))["id"]
    commands.set_scoring(system(), begun, "daer", {"scoring": "mingtang"}, "points", 1, 3, True)
    play(drawn(begun)[0])
    submit(referee, url("end_night", begun))

    listed = referee.get(url("tonight", club.id)).context["roll"].regulars
    assert [each.person.name for each in listed[:4]] == ["选手11", "选手12", "王来宾", "选手01"]
    night = submit(referee, url("tonight", club.id), here=people[:3]).context["night"]
    remembered = night.options["scoring"], night.depth, night.hands, night.table_size
    assert remembered == ("mingtang", "points", 1, 3)


class TestTwoPhones:
    def test_both_begin_the_night_and_there_is_one(self, referee, owner, club, people):
        submit(referee, url("tonight", club.id), here=people[:2])
        submit(owner, url("tonight", club.id), here=people[1:3])

        assert here(Night.objects.get().id) == ["选手01", "选手02", "选手03"]

    def test_neither_undoes_the_others_ticks(self, referee, owner, night, people):
        submit(referee, url("night", night), was=people[:9], here=people[:10])
        submit(owner, url("night", night), was=people[:9], here=people[1:9])

        assert here(night) == [f"选手{number:02}" for number in range(2, 11)]

    def test_both_press_draw_and_there_is_one_draw(self, referee, owner, night):
        address = url("draw_night", night)
        forms = [form_on(each.get(url("night", night)), address) for each in (referee, owner)]

        referee.post(address, forms[0].values)
        referee.post(address, forms[0].values)
        page = owner.post(address, forms[1].values, follow=True)

        assert "something has changed" in text_of(page)
        assert Match.objects.count() == 3

    def test_the_feed_moves_with_a_tick_and_with_a_hand(self, referee, night, people):
        def version():
            return api(referee, "GET", f"nights/{night}/feed/").json()["version"]

        table, seen = drawn(night)[0], [version(), version()]
        commands.call_roll(system(), night, RollCall(people[9:]))
        seen.append(version())
        play(table)

        assert len({*seen, version()}) == 3


class TestNames:
    def test_a_typed_name_or_number_finds_the_member(self, referee, night, people):
        submit(referee, url("night", night), names="选手 10，11、王来宾,王来宾")

        assert here(night)[9:] == ["选手10", "选手11", "王来宾"]
        assert [each.id for each in read_evening(night).here[9:11]] == people[9:11]

    def test_a_doubt_is_asked_and_the_ticks_are_kept(self, referee, club, night, people):
        add_named(system(), club.id, ["张伟", "张伟"], namesakes=True)

        page = submit(referee, url("night", night), names="张伟", here=people[9:10])
        assert "张伟 may be 张伟 (member 13), 张伟 (member 14)" in text_of(page)
        assert "somebody else with that name" in text_of(page)
        assert (page.context["ticked"], len(here(night))) == (people[9:10], 9)

        submit(referee, url("night", night), names="张伟13")
        submit(referee, url("night", night), names="张伟", namesakes="on")
        assert here(night)[9:] == ["张伟(13)", "张伟"]

    def test_a_guest_whom_two_phones_type_comes_once(self, referee, night):
        submit(referee, url("night", night), names="王来宾")

        assert "is here already" in text_of(submit(referee, url("night", night), names="王来宾"))

    def test_another_clubs_member_cannot_be_ticked(self, referee, night):
        page = submit(referee, url("night", night), here=add_members(ClubFactory(), 1))

        assert "no longer in the club's lists" in text_of(page)
        assert len(here(night)) == 9

    def test_there_are_limits(self, referee, club, night):
        crowd = add_members(club, 192)

        assert "at most 200 people" in text_of(submit(referee, url("night", night), here=crowd))
        names = ",".join(f"来宾{chr(0x4E00 + n)}" for n in range(21))
        assert "1 to 20 names" in text_of(submit(referee, url("night", night), names=names))
        assert "longer than 50" in text_of(submit(referee, url("night", night), names="长" * 51))
        assert len(here(night)) == 9

    def test_whoever_played_and_left_still_came(self, club, night, people):
        for table in drawn(night):
            play(table)
        commands.call_roll(system(), night, RollCall(came=people[9:10]))

        commands.call_roll(system(), night, RollCall(left=[people[0], people[9]]))

        evening = read_evening(night)
        assert (len(evening.people), len(evening.ranking), evening.next_sizes) == (9, 9, [4, 4])
        assert data_of(SYSTEM, club.id, people[0])["club_nights"][0]["night"] == str(night)

    def test_a_guest_and_a_member_who_are_one_came_once(self, club, owner, night, people):
        commands.call_roll(system(), night, RollCall(names=["老大"]))
        listed = f"clubs/{club.id}/nights/"
        before = api(owner, "GET", listed).json()

        accepted(merge, club.id, people[0], read_evening(night).here[-1].id)

        assert [each["came"] for each in before + api(owner, "GET", listed).json()] == [10, 9]

    def test_a_merged_guest_is_the_member_and_an_erased_one_is_not_drawn(self, club, night, people):
        commands.call_roll(system(), night, RollCall(names=["老十"]))
        guest = read_evening(night).here[-1].id

        accepted(merge, club.id, people[9], guest)
        erase(system(), club.id, people[0])

        assert {person for table in drawn(night) for person in table.people} == set(people[1:10])


class TestEnding:
    def test_it_lists_what_is_open_and_can_be_undone(self, referee, night):
        commands.set_scoring(system(), night, "daer", {}, "summary", 2, 4, True)
        whole, short, empty = drawn(night)
        for match in (whole, short):
            play(match)
        submit(referee, url("end_night_table", night, whole.stream))

        preview = submit(referee, url("end_night", night))
        assert "has played 1 of 2 hands" in text_of(preview)
        assert "has no hand, and is removed" in text_of(preview)
        assert not Night.objects.get().ended
        accept(referee, preview)
        assert dict(Match.objects.values_list("stream", "confirmed")) == {
            whole.stream: True,
            short.stream: True,
        }
        assert "has ended" in text_of(submit(referee, url("draw_night", night)))
        assert "removed" in text_of(submit(referee, url("end_night_table", night, empty.stream)))

        evening = submit(referee, url("reopen_night", night)).context["evening"]
        assert [table.match for table in evening.playing] == [short]
        assert Match.objects.get(stream=whole.stream).confirmed
        assert referee.get(url("history", short.stream)).status_code == 200

    def test_a_hand_in_progress_stops_it(self, referee, night):
        record(drawn(night)[1], {"type": "deal", "dealer": 0})

        assert "table 2 has no result" in text_of(submit(referee, url("end_night", night)))
        assert Match.objects.count() == 3

    def test_a_draw_is_taken_back_only_before_its_first_hand(self, referee, night):
        drawn(night)
        submit(referee, url("take_night_draw_back", night))
        assert not Match.objects.exists()

        play(drawn(night)[0])
        assert "no hands yet" in text_of(submit(referee, url("take_night_draw_back", night)))
        assert Match.objects.count() == 3

    def test_a_night_begun_by_mistake_leaves_nothing(self, referee, club, night, people):
        submit(referee, url("night", night), was=people[:9])

        assert "Who has come tonight?" in text_of(submit(referee, url("end_night", night)))
        assert not Night.objects.exists()

    def test_a_forgotten_night_takes_no_more_tables(self, referee, club, night, people):
        Night.objects.update(started=timezone.now() - timedelta(days=7))

        assert "never ended" in text_of(referee.get(url("night", night)))
        assert "more than 18 hours" in text_of(submit(referee, url("draw_night", night)))
        submit(referee, url("end_night", night))
        submit(referee, url("tonight", club.id), here=people[:3])
        assert "Another club night" in text_of(submit(referee, url("reopen_night", night)))


def test_a_member_sees_it_and_has_no_button(client_of, club, night):
    drawn(night)

    page = client_of(appoint(club, "member")).get(url("night", night))

    assert "Table 3" in text_of(page)
    assert 'name="key"' not in page.content.decode()


def test_the_api_runs_a_night(referee, club, people):
    made = api(referee, "POST", f"clubs/{club.id}/nights/", {"came": [*map(str, people[:3])]})
    night = f"nights/{made.json()['id']}/"
    api(referee, "POST", f"{night}roll/", {"left": [str(people[0])], "names": ["甲客", "乙客"]})
    changed = api(referee, "PUT", f"{night}scoring/", {"game": "dice", "depth": "points"})
    assert changed.json()["scoring"]["game"] == "dice"
    assert api(referee, "PUT", f"{night}scoring/", {"depth": "summary"}).status_code == 400
    api(referee, "PUT", f"{night}scoring/", {"hands": 1})
    api(referee, "POST", f"{night}draws/")
    assert api(referee, "DELETE", f"{night}draws/").json()["tables"] == []

    (table,) = api(referee, "POST", f"{night}draws/").json()["tables"]
    assert api(referee, "POST", f"{night}draws/").json()["code"] == "too_few"
    assert api(referee, "PUT", f"{night}scoring/", {"game": "daer"}).json()["code"] == "has_tables"
    play(Match.objects.get(stream=table["id"]))
    assert api(referee, "POST", f"{night}end/").status_code == 204

    evening = api(referee, "GET", night).json()
    assert [row["rank"] for row in evening["ranking"]] == [1, 2, 2, 2]
    assert evening["tables"][0]["confirmed"]
    assert [each["came"] for each in api(referee, "GET", f"clubs/{club.id}/nights/").json()] == [4]
    assert not api(referee, "DELETE", f"{night}end/").json()["tables"][0]["confirmed"]
