"""A table's link reaches its own match, and nothing that is concealed."""

import json

import pytest
from django.core.exceptions import PermissionDenied

from gameplay.links.models import Link
from gameplay.matches import commands, queries
from gameplay.rules.registry import GAMES
from gameplay.rules.simulation import simulate_hands
from gameplay.scorer.pad import pad_of
from ledger import store
from ledger.store import CommandContext
from tests.factories import MatchFactory, TournamentFactory, draw, finish, record, system
from tests.gameplay.rules.daer.scripts import WAITING, move
from tests.gameplay.scorer.phones import Phone, link_of, tap
from tests.web import api, submit, text_of, url

DEAL = {"type": "deal", "dealer": 0}
POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}


def test_it_cannot_touch_another_table_or_a_later_round(club, stranger):
    tournament = TournamentFactory(club=club)
    own, beside = draw(tournament)
    phone = Phone(stranger, link_of(own))
    phone.send(tap(POINTS) | {"match": str(beside.stream)}, match=str(beside.stream))
    assert [len(queries.hands_of(match)) for match in (own, beside)] == [1, 0]
    commands.confirm_match(system(), own.stream)
    finish(beside, 0, 0, 0, 0)
    later = draw(tournament)
    actor = Link.objects.get(match=own.stream).actor

    phone.send(tap(POINTS))

    assert not any(queries.hands_of(match) for match in later)
    for match in [beside, *later]:
        with pytest.raises(PermissionDenied):
            pad_of(actor, match.stream)
        assert stranger.get(url("pad", match.stream)).status_code == 302


@pytest.mark.parametrize("late", [tap(POINTS), tap("undo"), tap("sign", seat=0, totals="0,0,0,0")])
def test_it_cannot_touch_a_confirmed_match(match, stranger, late):
    finish(match, 0, 0, 0, 0)
    length = store.length_of(match.stream)

    answer = Phone(stranger, link_of(match)).send(late, call="k")

    assert "is confirmed" in answer["refusal"]
    assert store.length_of(match.stream) == length


def test_it_does_nothing_that_is_a_referees(match, stranger):
    phone = Phone(stranger, link_of(match))
    phone.play(DEAL)
    penalty = {"type": "penalty", "seat": 1, "foul": "false_win"}
    assert "may not" in phone.send(tap(penalty))["refusal"]

    record(match, penalty)
    phone.look()

    assert "only a referee" in phone.send(tap("undo"))["refusal"]
    with pytest.raises(PermissionDenied):
        commands.confirm_match(CommandContext(Link.objects.get().actor), match.stream)


def test_in_a_paper_hall_it_only_shows_the_result(club, stranger):
    match = MatchFactory(club=club, depth="paper")
    record(match, POINTS)

    page = stranger.get(link_of(match))

    assert "+3" in text_of(page)
    assert b"data-sign-seat" not in page.content
    assert stranger.post(f"{link_of(match)}taps/", {}, "application/json").status_code == 403


class TestTheCode:
    def test_the_organizer_revokes_it(self, match, owner, referee, stranger):
        old = link_of(match)
        assert submit(referee, url("revoke_table_link", match.stream)).status_code == 403

        page = submit(owner, url("revoke_table_link", match.stream))

        assert "no longer works" in text_of(stranger.get(old))
        assert stranger.get(f"{old}taps/").status_code == 403
        assert stranger.get(page.context["path"]).status_code == 200

    def test_it_holds_the_address_that_a_phone_can_reach(self, match, referee, settings):
        settings.ALLOWED_HOSTS = ["*"]
        page = url("table_code", match.stream)

        on_wifi, own = (referee.get(page, headers={"host": h}) for h in ("hall.test", "localhost"))

        assert f"http://hall.test{link_of(match)}" in text_of(on_wifi)
        assert b'class="qr"' in on_wifi.content
        assert "hall check" in text_of(own)

    def test_through_the_api(self, match, owner, stranger):
        route = f"matches/{match.stream}/link/"
        path = api(owner, "POST", route).json()["path"]
        assert path == link_of(match)

        api(owner, "DELETE", route)

        assert stranger.get(path).status_code == 403


class TestConcealedCards:
    @pytest.mark.parametrize("game", [game for game in GAMES if game != "dice"])
    def test_a_known_deal_makes_no_difference_to_what_a_link_is_told(self, club, stranger, game):
        match = MatchFactory(club=club, game=game)
        phone, told = Phone(stranger, link_of(match)), []
        for known in simulate_hands(match.rules, 2, "leak"):
            hand = record(match, known[0] | {"carry": {}})["hand"]
            page = stranger.get(link_of(match))
            guesses = [tap(each) for each in known[1:3]] + [tap("undo"), tap(POINTS)]
            answers = [phone.look(), page.context["state"], *map(phone.send, guesses)]
            told.append(json.dumps(answers))
            assert len(queries.recorded_hand(match, None).moves) == 1
            commands.void_hand(system(), match.stream, hand, "again")

        assert told[0] == told[1]
        assert "A referee is recording this hand" in told[0]

    @pytest.mark.parametrize(
        ("game", "before", "telling"),
        [
            ("daer", [], tap("deal", dealer=0, hands1=WAITING)),
            ("daer", [DEAL], tap("reveal", seat=1, cards=WAITING)),
            (
                "tiengow",
                [DEAL, {"type": "play", "seat": 0, "cards": "66"}],
                tap("fold", seat=1, cards="12"),
            ),
        ],
    )
    def test_a_link_cannot_put_any_in(self, club, stranger, game, before, telling):
        phone = Phone(stranger, link_of(MatchFactory(club=club, game=game)))
        phone.play(*before)

        assert "only once the hand is over" in phone.send(telling)["refusal"]

    def test_a_reveal_in_mid_hand_closes_it_until_its_end(self, match, stranger, referee):
        record(match, DEAL, {"type": "reveal", "seat": 1, "cards": WAITING})
        phone = Phone(stranger, link_of(match))
        columns = [f'aria-label="{each.cards}"' for each in GAMES["daer"].arrange(WAITING)]
        assert len(columns) > 6
        assert "scene" not in phone.state
        assert not set(WAITING) & set(json.dumps(phone.state, ensure_ascii=False))
        scene = Phone(referee, url("pad", match.stream)).state["scene"]
        assert all(each in scene for each in columns)

        record(match, move("0 discard 十"), move("1 win"))

        scene = phone.look()["scene"]
        assert all(each in scene for each in columns)
