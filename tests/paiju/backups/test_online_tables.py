"""A restored table never deals or plays on with a secret that may have been published since."""

import pytest
from django.utils import translation
from django.utils.translation import gettext

from gameplay import events
from gameplay.matches.queries import hands_of
from ledger import store
from ledger.progress import quietly
from ledger.verification import verify
from paiju.backups import saving
from tests.factories import draw
from tests.gameplay.online.tables import (
    Player,
    deal,
    links_to,
    moves_of,
    open_table,
    play_hand,
    seat_players,
    state_of,
)
from tests.gameplay.online.test_seat_links import opening, replace_link, status_at_table
from tests.paiju.backups.files import restore
from tests.tournaments.online.stages import online_tournament
from tests.web import submit, text_of, url


@pytest.fixture
def match(data, club, table_clock):
    return open_table(club, hands=3)


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup"


def revealed(match):
    facts = (event.fact for event in store.read(match.stream))
    return [fact.secret for fact in facts if isinstance(fact, events.SecretRevealed)]


@pytest.mark.parametrize("is_dealt", [True, False], ids=["during a hand", "before its deal"])
def test_the_deal_is_given_up_and_the_table_waits(
    club, match, backup, table_clock, client_of, is_dealt
):
    players = seat_players(match)
    if is_dealt:
        deal(players, table_clock)
    secret = state_of(match).secret
    saving.back_up(backup)
    play_hand(players, table_clock)
    shown = moves_of(match)[0]["hands"]

    restored = restore(backup)
    table_clock.wait(3600)

    view = players[0].view()
    assert (view["phase"], view["paused"], hands_of(match).count()) == ("waiting", True, 0)
    assert revealed(match) == [secret]
    assert restored.tables_paused == 1
    with translation.override("en"):
        assert "Online tables paused: 1." in list(restored.messages())[-1].say(gettext)
    assert "A backup was restored" in text_of(client_of(club.owner).get(url("history", match.pk)))
    assert verify(quietly).findings == []

    # Among friends, no official is needed.
    deal(players, table_clock)
    assert moves_of(match)[0]["hands"] != shown


@pytest.mark.parametrize("in_tournament", [True, False])
def test_a_tournaments_table_waits_for_an_official_as_does_one_that_was_paused(
    data, club, backup, table_clock, client_of, in_tournament
):
    match = draw(online_tournament(club=club))[0] if in_tournament else open_table(club)
    players = seat_players(match)
    deal(players, table_clock)
    if not in_tournament:
        submit(client_of(club.owner), url("pause_table", match.stream), paused="1")
    saving.back_up(backup)

    restore(backup)

    for player in players:
        player.ready()
    table_clock.wait(3600)
    assert players[0].view()["paused"]
    submit(client_of(club.owner), url("pause_table", match.stream), paused="")
    table_clock.wait(10)
    assert players[0].view()["phase"] == "playing"


def test_an_opened_link_stays_with_its_device_and_a_replaced_one_stays_dead(
    match, backup, table_clock
):
    first, second, third = links_to(match)
    lost = Player(match, first.token)
    lost.ready()
    saving.back_up(backup)
    later = Player(match, second.token)
    replace_link(match, 0)

    restored = restore(backup)

    assert restored.revoked == {"replaced seat links": 1, "opened seat links": 1}
    assert [status_at_table(lost), status_at_table(later)] == [403, 200]
    assert [opening(Player(match), each.token).status_code for each in (first, second)] == [403] * 2

    # The first seat's new link is unopened, so whoever opens it during a hand sees no card.
    deal([later, Player(match, third.token)], table_clock)
    assert (
        Player(match, links_to(match)[0].token).view()["position"]["events"][0]["hands"]
        == [None] * 3
    )
