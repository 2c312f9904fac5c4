"""The live queue: fouls, calls, reveals and results."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from frame.refusals import Refused
from gameplay.appeals.calls import call_referee, is_calling
from gameplay.club_tables import commands as club_tables
from gameplay.matches import commands
from gameplay.models import Match
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.simulation import simulate_hands
from ledger import store
from ledger.models import StoredEvent
from ledger.versions import Version
from tests.factories import TournamentFactory, add_members, draw, finish, record, system
from tests.gameplay.desk.scenes import (
    DEAL,
    MISSED_PENG,
    POINTS,
    SPOT,
    assert_rebuilds,
    by_link,
    desk_of,
    fresh,
    hand_of,
    queue_at,
)
from tests.gameplay.rules.daer.scripts import moves
from tests.web import api, submit, text_of, url


@pytest.fixture
def fouled(match):
    return hand_of(match, *MISSED_PENG)


def rule(client, match, hand, ruling, **fields):
    address = url("foul", match.stream, hand, *SPOT)
    return submit(client, f"{address}?from=desk", ruling=ruling, **fields)


class TestAFoul:
    def test_it_comes_with_its_rule_and_its_move(self, match, fouled, referee):
        page = referee.get(desk_of(match))
        replay = url("replay", match.stream, 1, 3)

        assert match.rules.game.fouls["missed_peng"].rule.say() in text_of(page)
        assert replay in page.content.decode()
        assert referee.get(replay).status_code == 200

    def test_the_penalty_is_what_its_page_foretold_though_play_went_on(
        self, match, fouled, referee
    ):
        foretold = referee.get(url("foul", match.stream, fouled, *SPOT)).context["after"].deltas
        record(match, *moves("3 draw 柒"))

        page = rule(referee, match, fouled, "penalise")

        assert fresh(match).totals == foretold == [4, -9, 1, 4]
        assert (page.request["PATH_INFO"], page.context["queue"].fouls) == (desk_of(match), [])

    def test_a_dismissal_outlasts_later_verdicts_and_a_rebuild(self, match, fouled, referee):
        rule(referee, match, fouled, "dismiss", reason="she was being handed tea")
        record(match, POINTS)

        assert (queue_at(referee, match).fouls, fresh(match).totals) == ([], POINTS["deltas"])
        assert "Missed peng Dismissed" in text_of(referee.get(desk_of(match)))
        assert "handed tea" not in str(list(StoredEvent.objects.values()))
        assert_rebuilds()

    def test_a_dismissal_can_be_taken_back(self, match, fouled, referee):
        assert "is not dismissed" in text_of(rule(referee, match, fouled, "restore"))
        rule(referee, match, fouled, "dismiss")

        assert len(rule(referee, match, fouled, "restore").context["queue"].fouls) == 1

    def test_a_dismissal_does_not_cover_the_move_recorded_in_its_place(
        self, match, fouled, referee
    ):
        rule(referee, match, fouled, "dismiss")
        commands.undo_move(system(), match.stream)
        record(match, MISSED_PENG[-1])

        assert [foul.move for foul in queue_at(referee, match).fouls] == [3]

    def test_a_dismissal_follows_its_hand_when_an_earlier_one_is_void(self, match, referee):
        first = hand_of(match, POINTS)
        rule(referee, match, hand_of(match, *MISSED_PENG), "dismiss")
        commands.void_hand(system(), match.stream, first, "twice")

        (foul,) = referee.get(desk_of(match)).context["fouls"]
        assert (foul.hand_number, foul.dismissed) == (1, True)

    @pytest.mark.parametrize("ruling", ["penalise", "dismiss"])
    def test_one_that_was_undone_is_refused_and_the_remark_kept(
        self, match, fouled, referee, ruling
    ):
        commands.undo_move(system(), match.stream)

        page = rule(referee, match, fouled, ruling, reason="a long story")

        assert (page.status_code, "no longer stands" in text_of(page)) == (400, True)
        assert 'value="a long story"' in page.content.decode()

    def test_two_referees_do_not_both_rule(self, match, fouled, referee, owner):
        rule(referee, match, fouled, "dismiss")

        assert "already been ruled on" in text_of(rule(owner, match, fouled, "penalise"))


class TestACall:
    def test_it_keeps_its_move_and_a_second_adds_nothing(self, match, referee):
        record(match, DEAL, *moves("0 discard 一"))
        call_referee(by_link(match), match.stream)
        record(match, *moves("1 draw 九"))
        length = store.length_of(match.stream)
        call_referee(by_link(match), match.stream)

        (call,) = queue_at(referee, match).calls
        assert (call.hand_number, call.move, store.length_of(match.stream)) == (1, 2, length)
        assert_rebuilds()

    def test_its_replay_link_survives_undoing(self, match, referee):
        record(match, DEAL, *moves("0 discard 一"))
        call_referee(by_link(match), match.stream)
        places = []
        for _ in range(2):
            commands.undo_move(system(), match.stream)
            places += [(call.hand_number, call.move) for call in queue_at(referee, match).calls]

        assert places == [(1, 1), (None, None)]

    def test_it_is_answered_once(self, match, referee):
        call_referee(by_link(match), match.stream)
        assert "waiting for a referee" in text_of(referee.get(url("match", match.stream)))

        pages = [submit(referee, url("answer_call", match.stream)) for _ in range(2)]

        assert ([page.status_code for page in pages], is_calling(match.stream)) == (
            [200, 400],
            False,
        )

    def test_a_link_calls_for_its_own_open_table_only(self, club):
        own, other = draw(TournamentFactory(club=club))
        call_referee(by_link(own), own.stream)
        finish(own, 3, -1, -1, -1)

        with pytest.raises(PermissionDenied):
            call_referee(by_link(own), other.stream)
        with pytest.raises(Refused, match="confirmed"):
            call_referee(by_link(own), own.stream)
        assert not is_calling(own.stream)


def test_a_win_waits_for_its_reveal(match, referee):
    pending = hand_of(match, DEAL, *moves("0 discard 十; 1 win"))

    page = referee.get(desk_of(match))

    assert [each.hand_number for each in page.context["queue"].reveals] == [1]
    assert url("pad", match.stream, pending) in page.content.decode()


def test_the_desk_has_a_new_version_only_when_its_queue_has_changed(match, referee):
    first = referee.get(desk_of(match))["Paiju-Version"]
    record(match, *MISSED_PENG[:-1])
    quiet = referee.get(f"{desk_of(match)}?live")
    record(match, MISSED_PENG[-1])
    changed = referee.get(f"{desk_of(match)}?live")

    assert first == quiet["Paiju-Version"] != changed["Paiju-Version"]
    assert "Missed peng" in text_of(changed)
    assert "no-store" in changed["Cache-Control"]


def test_a_poll_costs_the_same_queries_for_more_tables(club, referee):
    def queries_for(players):
        for match in draw(TournamentFactory(club=club, players=players, hands=1)):
            record(match, *MISSED_PENG, POINTS)
        with CaptureQueriesContext(connection) as made:
            assert referee.get(f"{desk_of(match)}?live").context["queue"].size == players // 2
        return len(made)

    assert queries_for(4) == queries_for(16)


@pytest.mark.parametrize("game", GAMES)
def test_a_club_table_of_each_game_is_recorded_again_and_confirmed(club, referee, game):
    rules = rules_for(game, {}, GAMES[game].seats[-1])
    table = club_tables.start_table(
        system(), club.id, game, add_members(club, rules.seats), hands=2
    )
    match = Match.objects.get(stream=table["id"])
    first, second = simulate_hands(rules, 2, "desk")
    hand = hand_of(match, *first)
    record(match, *second)
    totals = match.totals

    again = {"dealer": first[0]["dealer"], "keep_cards": "on", "reason": "muddled"}
    submit(referee, url("record_again", match.stream, hand), **again)
    assert queue_at(referee, match).results == []
    for event in first[1:]:
        commands.record_move(system(), match.stream, event, hand)

    (result,) = queue_at(referee, match).results
    assert [score.total for score in result.scores] == totals
    for page in (url("history", match.stream), url("hand", match.stream, hand)):
        assert referee.get(page).status_code == 200
    submit(referee, url("confirm_match", match.stream), expected=Version.of(result.premises).token)
    assert (fresh(match).confirmed, queue_at(referee, match).size) == (True, 0)


def test_the_desk_through_the_api(match, fouled, owner):
    def post(path, **body):
        answer = api(owner, "POST", f"matches/{match.stream}/{path}", body)
        assert answer.status_code < 300, answer.json()
        return answer.json()

    def waiting():
        queue = api(owner, "GET", f"tournaments/{match.tournament}/desk/").json()
        return [kind for kind, items in queue.items() if items]

    post("call/")
    appeal = post("appeals/", hand=str(fouled), seat=0, text="He saw my cards.")["appeal"]
    assert waiting() == ["calls", "fouls", "appeals"]

    post("call/answer/")
    post(f"hands/{fouled}/fouls/3/1/missed_peng/", ruling="dismiss")
    post(f"appeals/{appeal}/ruling/", upheld=True, reason="He did.")
    post(f"hands/{fouled}/again/", dealer=1, keep_cards=False, reason="replayed")
    post("seats/", one=str(match.people[0]), other=str(match.people[1]), reason="swapped")

    assert (waiting(), fresh(match).people[:2]) == ([], match.people[1::-1])
    assert api(owner, "GET", f"matches/{match.stream}/appeals/").json()[0]["upheld"] is True
    assert api(owner, "GET", f"matches/{match.stream}/history/").json()[-1]["reason"] == "swapped"
    assert api(owner, "GET", f"clubs/{match.club}/tables/desk/").json()["fouls"] == []
