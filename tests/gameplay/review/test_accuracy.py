"""A player's accuracy, on their page, as hands are reviewed and corrected."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.members.commands import set_public
from clubs.members.merging import merge
from clubs.privacy.erasing import erase
from gameplay.desk.seats import mend_seats
from gameplay.matches import commands
from gameplay.matches.corrections import correct_points, record_again
from gameplay.matches.queries import recorded_hands
from gameplay.review.keeping import review_now
from gameplay.review.plays import ended_play
from gameplay.review.tallies import tallies_of
from ledger import jobs
from ledger.progress import quietly
from ledger.store import SYSTEM
from tests.factories import accepted, add_members, record, system
from tests.gameplay.review.scenes import RULES, ask, coached, short_hands
from tests.scoring.evenings import start
from tests.web import api, text_of, url


@pytest.fixture
def people(club):
    return add_members(club, 3)


def reviewed_table(club, people, owner):
    match = start(club, people)
    record(match, *short_hands()[0], *short_hands()[1])
    commands.confirm_match(system(), match.stream)
    for number in (1, 2):
        coached(owner, url("replay", match.stream, number))
    return match


@pytest.fixture
def table(club, people, owner):
    return reviewed_table(club, people, owner)


@pytest.fixture
def found(club, owner):
    """A player's hands, decisions and sound decisions."""

    def of(person):
        jobs.catch_up()
        accuracy = api(owner, "GET", f"clubs/{club.id}/players/{person}/").json()["accuracy"]
        return accuracy and [accuracy[key] for key in ("hands", "decisions", "sound")]

    return of


def due(*seats):
    """For a player who had these seats in the first hand and the second. None is no part."""
    plays = [ended_play(RULES, hand) for hand in short_hands()[:2]]
    tallies = [
        tallies_of(play, review_now(play, quietly))[seat]
        for play, seat in zip(plays, seats, strict=True)
        if seat is not None
    ]
    hands = sum(each.decisions > 0 for each in tallies)
    return [hands, sum(each.decisions for each in tallies), sum(each.sound for each in tallies)]


def test_the_page_gives_the_share_and_links_to_what_it_lost_by(table, people, owner, club, found):
    assert [found(person) for person in people] == [due(seat, seat) for seat in range(3)]
    seat = max(range(3), key=lambda seat: due(seat, seat)[1] - due(seat, seat)[2])
    _, decisions, sound = due(seat, seat)

    page = owner.get(url("player", club.id, people[seat]))

    assert f"Accuracy {round(100 * sound / decisions)}% {sound}/{decisions}" in text_of(page)
    links = re.findall(r'href="([^"]*/(\d+)/)\?seat=(\d)&amp;coach=1"', page.content.decode())
    address, move, viewpoint = links[0]
    panel = ask(owner, owner.get(address)).content.decode()
    assert int(viewpoint) == seat + 1
    assert re.search(
        rf'data-move="{move}" data-seat="{viewpoint}" hidden>(?:(?!</article>).)*as-played wrong',
        panel,
        re.DOTALL,
    )


def test_a_visitor_to_a_public_page_gets_none_of_it(table, people, club, stranger):
    jobs.catch_up()
    set_public(SYSTEM, club.id, people[0], True)

    assert "Accuracy" not in text_of(stranger.get(url("player", club.id, people[0])))
    assert api(stranger, "GET", f"clubs/{club.id}/players/{people[0]}/").json()["accuracy"] is None


def test_corrected_points_keep_a_hand_and_a_void_or_a_new_recording_drop_it(table, people, found):
    first, second = recorded_hands(table)
    accepted(correct_points, table.stream, first.id, {"deltas": [8, -4, -4]}, "记错")
    assert found(people[0]) == due(0, 0)

    accepted(commands.reopen_match, table.stream, "重记")
    accepted(record_again, table.stream, second.id, 0, False, "重记")
    record(table, {"type": "result", "deltas": [2, -1, -1]})
    accepted(commands.confirm_match, table.stream)
    assert found(people[0]) == due(0, None)

    accepted(commands.reopen_match, table.stream, "作废")
    accepted(commands.void_hand, table.stream, first.id, "作废")
    accepted(commands.confirm_match, table.stream)
    assert found(people[0]) is None


def test_it_follows_mended_seats(table, people, found, owner):
    accepted(mend_seats, table.stream, people[0], people[1], [], "坐错")
    assert (found(people[0]), found(people[1])) == (due(1, 1), due(0, 0))

    accepted(mend_seats, table.stream, people[0], people[2], [recorded_hands(table)[0].id], "坐错")
    assert found(people[0]) == due(None, 1)
    coached(owner, url("replay", table.stream, 1))
    assert (found(people[0]), found(people[2])) == (due(2, 1), due(1, 2))


def test_it_follows_a_merge_and_an_erasure(table, people, found, club, owner):
    (kept,) = add_members(club, 1)

    merge(system(), club.id, kept, people[0])
    assert found(kept) == due(0, 0)

    erase(system(), club.id, kept)
    assert owner.get(url("player", club.id, kept)).status_code == 404
    assert found(people[1]) == due(1, 1)


def test_more_reviewed_hands_take_no_more_queries(table, people, club, owner):
    def queries():
        jobs.catch_up()
        with CaptureQueriesContext(connection) as made:
            assert "Accuracy" in text_of(owner.get(url("player", club.id, people[0])))
        return len(made)

    few = queries()
    for _ in range(2):
        reviewed_table(club, people, owner)

    assert queries() <= few
