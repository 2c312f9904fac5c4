from collections import Counter

import pytest

from ledger.verification import verify
from tests.factories import TournamentFactory, add_members, draw, finish, record
from tests.web import submit, text_of, url
from tournaments import queries

PLAN = {"title": "秋季赛", "table_size": 3, "hands": 16, "option_scoring": "mingtang"}


def seating(tournament):
    return [
        [[entry.number for entry in table.entries] for table in drawn.tables]
        for drawn in queries.seated_rounds(tournament.stream)
    ]


def test_the_chosen_options_reach_every_match(club, owner):
    page = submit(
        owner,
        url("new_tournament", club.id),
        **PLAN,
        match_points="３／１／０",
        option_min_hu=15,
        option_cap="",
        option_peng_upgrade="on",
    )
    tournament = page.context["tournament"]
    submit(owner, url("entries", tournament.stream), people=add_members(club, 3))

    (match,) = draw(tournament)

    assert (match.planned_hands, tournament.regulations.match_points) == (16, [3, 1, 0])
    assert match.options == {
        "scoring": "mingtang",
        "min_hu": 15,
        "cap": None,
        "dead_cards": 1,
        "win_claims_set": False,
        "peng_upgrade": True,
        "discarder_pays": False,
        "foul_points": 8,
    }


def test_bad_match_points_keep_the_form(club, owner):
    page = submit(owner, url("new_tournament", club.id), **PLAN, match_points="4/2/1/0")

    assert "must be 3 whole numbers" in text_of(page)
    assert 'value="秋季赛"' in page.content.decode()


def test_the_same_seed_gives_the_same_seats(club):
    one, same, other = (TournamentFactory(club=club, players=16) for _ in range(3))

    for tournament, seed in ((one, "a"), (same, "a"), (other, "b")):
        draw(tournament, seed=seed)

    assert seating(one) == seating(same) != seating(other)


def test_two_clicks_draw_one_round(club, owner):
    tournament = TournamentFactory(club=club)

    pages = [submit(owner, url("tournament", tournament.stream), number=1, seed=s) for s in "ab"]

    assert [page.status_code for page in pages] == [200, 409]
    assert len(seating(tournament)) == 1


@pytest.mark.parametrize("players", [5, 7, 18])
def test_everyone_has_a_seat_or_a_bye_and_verify_repeats_the_draws(club, players):
    tournament = TournamentFactory(club=club, players=players)
    for number in (1, 2, 3):
        draw(tournament, number)

    rounds = queries.seated_rounds(tournament.stream)
    for drawn in rounds:
        placed = [entry for table in drawn.tables for entry in table.entries] + drawn.byes
        assert sorted(entry.number for entry in placed) == list(range(1, players + 1))
    assert set(Counter(entry for drawn in rounds for entry in drawn.byes).values()) <= {1}
    assert verify(lambda *_: None).findings == []


def test_the_leaderboard_follows_the_hands(club, stranger):
    tournament = TournamentFactory(club=club, public=True)
    first, second = draw(tournament)
    finish(first, 2, 2, 2, -6)
    record(second, {"type": "result", "deltas": [9, -1, -3, -5]})

    page = stranger.get(url("leaderboard", tournament.stream))

    assert [row.rank for _, row in page.context["board"].rows] == [1, 2, 2, 2, 5, 6, 7, 8]
    assert "2 1/3" in text_of(page)
    assert "not confirmed: 1" in text_of(page)


def test_withdrawing_and_taking_back_a_round(club, owner):
    tournament = TournamentFactory(club=club)
    draw(tournament)
    entry = queries.entries_of(tournament.stream).first()

    submit(owner, url("withdraw", tournament.stream, entry.id))
    submit(owner, url("cancel_round", tournament.stream, 1))
    matches = draw(tournament)
    record(matches[0], {"type": "deal", "dealer": 0})

    assert [len(match.seats) for match in matches] == [4, 3]
    assert "Void them first" in text_of(submit(owner, url("cancel_round", tournament.stream, 1)))


def test_finishing_seals_the_matches_until_it_is_reopened(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    (match,) = draw(tournament)
    assert "not confirmed yet" in text_of(submit(owner, url("finish", tournament.stream)))
    finish(match, 3, -1, -1, -1)

    sealed = submit(owner, url("finish", tournament.stream))
    reopen = url("reopen_match", match.stream)

    assert len(sealed.context["tournament"].fingerprint) == 64
    assert "tournament is finished" in text_of(submit(owner, reopen, reason="a slip"))
    submit(owner, url("reopen_tournament", tournament.stream), reason="a slip")
    assert not submit(owner, reopen, reason="a slip").context["match"].confirmed
    assert verify(lambda *_: None).findings == []
