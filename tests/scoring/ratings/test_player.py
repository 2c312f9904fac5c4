"""A player's page."""

import re
from collections import Counter
from datetime import UTC, datetime

import pytest

from clubs.hooks import EXPORTERS
from clubs.models import Profile
from gameplay.matches import commands
from gameplay.rules.record import write_record
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import simulate_hands
from scoring.ratings import chart, player_stats
from scoring.ratings.hand_figures import PlayerHand, Rate, figures_of
from tests.factories import ClubFactory, TournamentFactory, add_members, record, state, system
from tests.scoring.evenings import on_day, play, skills, start
from tests.tournaments import days
from tests.web import api, text_of, url
from tournaments.setup import commands as setup


@pytest.fixture
def people(club):
    return add_members(club, 4)


@pytest.fixture
def matches(club, people):
    played = [
        play(club, people, 6, 2, -4, -4, at=on_day(1)),
        play(club, people[:3], -3, 6, -3, at=on_day(2)),
        play(club, people[:2], 1, -1, at=on_day(3), rated=False),
    ]
    skills()
    return played


def figures(client, club, person, more=""):
    return api(client, "GET", f"clubs/{club.id}/players/{person}/{more}").json()


def opt_in(*people):
    Profile.objects.filter(person__in=people).update(public=True)


def test_it_shows_ratings_places_matches_and_rivals(owner, club, people, matches):
    page = owner.get(url("player", club.id, people[0]))
    found = figures(owner, club, people[0])
    high, now = (point["rating"] for point in found["history"])

    assert now == skills()[people[0]].rating
    assert f"Rated matches: 2. Now {now}; highest {high} on 2025-03-01" in text_of(page)
    assert [each["counts"] for each in found["places"]] == [[1, 0, 0, 0], [0, 1, 0], [1, 0]]
    assert "选手02 2 3 2 0 1 选手03 3 2 1 1 0 选手04 4 1 1 0 0" in text_of(page)
    assert f"+1 · Not rated 2025-03-03 19:00 选手02 Replay Rank 2 −3 · Rating {now}" in text_of(
        page
    )
    replays = re.findall(r'href="([^"]*/replay/[^"]*)"', page.content.decode())
    assert {url("replay", match.stream) for match in matches} <= set(replays)
    assert {owner.get(each, follow=True).status_code for each in replays} == {200}


def test_its_matches_come_in_pages(owner, club, people, matches, monkeypatch):
    monkeypatch.setattr(player_stats, "MATCHES_A_PAGE", 2)

    last = figures(owner, club, people[0], "matches/?page=2")

    assert (last["pages"], [m["match"] for m in last["matches"]]) == (2, [str(matches[0].stream)])


@pytest.mark.parametrize(
    "game", ["daer", "changpai", "tiengow", "gupai", "paigow", "jielong", "dice"]
)
def test_the_figures_agree_with_a_replay_of_every_hand(owner, club, people, game):
    match = start(club, people, game=game)
    events = [event for hand in simulate_hands(match.rules, 16, "page") for event in hand]
    lines = write_record(match.rules, [""] * 4, events)
    commands.upload_record(system(), match.stream, "".join(lines).encode())
    commands.confirm_match(system(), match.stream)
    skills()
    verdicts = [hand.verdict() for hand in replay_events(match.rules, events).hands]

    for seat, person in enumerate(people):
        found = figures(owner, club, person)
        won = [
            v
            for v in verdicts
            if v.winner == seat or (v.outcome == "settled" and v.deltas[seat] > 0)
        ]
        named = Counter(name.say() for v in won for name, _ in v.score.explain().patterns)
        words = text_of(owner.get(url("player", club.id, person)))
        assert found["figures"]["wins"] == {"count": len(won), "out_of": 16}
        assert found["figures"]["given_away"]["count"] == sum(
            v.arrival.discarder == seat for v in verdicts if v.arrival
        )
        assert [hand["points"] for hand in found["best_hands"]] == sorted(
            (v.deltas[seat] for v in won if v.deltas[seat] > 0), reverse=True
        )[:5]
        assert all(f"{name} × {count}" in words for name, count in named.items())
        assert ("Wins given away" in words) == (game in ("daer", "changpai"))


def test_a_hand_stays_out_of_the_rates_that_it_cannot_inform():
    def hand(outcome, winner, deltas, **score):
        return PlayerHand(None, 1, 0, outcome, winner, deltas, [], score)

    found = figures_of(
        [
            hand("win", 0, [4, -4], self_drawn=True, discarder=None),
            hand("win", 0, [2, -2], self_drawn=False, discarder=1),
            hand("win", 1, [-2, 2], self_drawn=False, discarder=0),
            hand("exhausted", None, [0, 0]),
            hand("entered", 0, [3, -3]),
            hand("entered", None, [0, 0]),
            hand("entered", None, [-7, 7]),
        ]
    )

    assert (found.wins, found.self_drawn, found.given_away) == (Rate(3, 6), Rate(1, 2), Rate(1, 4))
    assert (found.hands, found.points_only) == (7, 3)


def test_a_match_that_names_no_discarder_stays_out_of_the_wins_given_away():
    def hand(match, outcome, winner, **score):
        return PlayerHand(match, 1, 0, outcome, winner, [0, 0], [], score)

    quick = [hand("quick", "exhausted", None), hand("quick", "win", 1, tier=1, self_drawn=False)]
    whole = [hand("whole", "exhausted", None), hand("whole", "win", 1, discarder=0)]

    assert figures_of(quick).given_away.percent is None
    assert figures_of(quick + whole).given_away == Rate(1, 2)


def test_a_penalised_foul_is_named(owner, club, people):
    match = start(club, people)
    penalty = {"type": "penalty", "seat": 1, "foul": "false_win"}
    record(match, {"type": "result", "deltas": [0, 0, 0, 0]}, penalty)
    commands.confirm_match(system(), match.stream)
    skills()

    name = match.rules.game.fouls["false_win"].name.say()
    assert f"Fouls penalised 1 {name} × 1" in text_of(owner.get(url("player", club.id, people[1])))
    assert figures(owner, club, people[0])["figures"]["fouls"] == {}


def test_a_finished_tournament_shows_its_place_to_visitors_only_if_public(owner, stranger, club):
    tournament = TournamentFactory(club=club, players=4, title="内部赛")
    days.play(tournament)
    setup.finish_tournament(system(), tournament.stream)
    second = state(tournament).entrants[2].person
    skills()
    opt_in(second)

    assert "内部赛 Place 2 of 4" in text_of(owner.get(url("player", club.id, second)))
    assert "内部赛" not in text_of(stranger.get(url("player", club.id, second)))


def test_a_visitors_copy_follows_a_tournaments_finish_and_its_name(stranger, club):
    tournament = TournamentFactory(club=club, players=4, title="旧名杯", public=True)
    days.play(tournament)
    second = state(tournament).entrants[2].person
    skills()
    opt_in(second)
    page = url("player", club.id, second)
    assert "旧名杯" not in text_of(stranger.get(page))

    setup.finish_tournament(system(), tournament.stream)
    assert "旧名杯 Place 2 of 4" in text_of(stranger.get(page))

    setup.amend_tournament(system(), tournament.stream, "新名杯", tournament.regulations, True)
    assert "新名杯 Place 2 of 4" in text_of(stranger.get(page))


def test_it_is_for_the_club_alone_until_the_player_opts_in(
    club, people, matches, stranger, outsider
):
    path = f"clubs/{club.id}/players/{people[0]}/"
    addresses = [f"/{path}", f"/api/v1/{path}", f"/api/v1/{path}matches/"]
    assert not [
        a for a in addresses for who in (stranger, outsider) if who.get(a).status_code == 200
    ]

    opt_in(people[0], people[2])
    shown = "".join(stranger.get(address).content.decode() for address in addresses)

    assert "选手01" in shown
    assert "选手03" in shown
    hidden = ["选手02", "选手04", people[1], people[3], *(match.stream for match in matches)]
    assert [each for each in hidden if str(each) in shown] == []


def test_another_clubs_player_is_not_found_and_a_newcomer_has_a_page(owner, club, people):
    (theirs,) = add_members(ClubFactory(), 1)

    assert owner.get(url("player", club.id, theirs)).status_code == 404
    assert "No confirmed match yet" in text_of(owner.get(url("player", club.id, people[0])))
    assert owner.get(url("player", club.id, people[0]), {"game": "\0"}).status_code == 404


def test_a_persons_data_has_their_ratings(club, people, matches):
    data = EXPORTERS["ratings"](club.id, people[:1])

    assert [each["match"] for each in data] == [str(match.stream) for match in matches[:2]]
    assert data[-1]["rating"] == skills()[people[0]].rating


@pytest.mark.parametrize("ratings", [[1500], [1411], [1596, 2210, 980], list(range(1500, 4500))])
def test_the_line_stays_between_the_ruled_lines(ratings):
    drawn = chart.chart_of([chart.Point(datetime.now(UTC), rating) for rating in ratings])

    bottom, top = drawn.levels[0][0], drawn.levels[-1][0]
    assert all(top <= y <= bottom and drawn.left <= x <= drawn.right for x, y in drawn.line)
    assert 2 <= len(drawn.levels) <= 6
    assert 2 <= len(drawn.line) <= chart.WIDTH
