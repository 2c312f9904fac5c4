"""What the pictures say, and to whom. tests/browser/test_sharing.py has them painted."""

import base64
import json
import re
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image

from clubs.queries import names_of
from frame.line_breaks import width_of
from gameplay.matches.commands import confirm_match
from gameplay.models import Match
from gameplay.rules.registry import GAMES
from gameplay.rules.simulation import simulate_hands
from tests.factories import MatchFactory, TournamentFactory, draw, finish, record, state, system
from tests.tournaments.days import play
from tests.tournaments.paperwork.events import entered, set_hall_address
from tests.tournaments.public.festivals import (
    BORN,
    NAMES,
    PHONE,
    TITLE,
    describe,
    festival,
    picture,
    play_to_the_end,
)
from tests.tournaments.sharing.scenes import won_hand
from tests.web import text_of, url
from tournaments.entries.penalties import penalise
from tournaments.publicity.pictures import set_picture
from tournaments.ranking.standings import standings
from tournaments.setup.commands import finish_tournament

PAGES = [("share_poster",), ("share_standings",), ("share_teams",), ("share_podium",)]
PAGES += [("share_player", 1)]


def pictures(client, name, *arguments, **query):
    """The shapes of each picture on a page."""
    page = client.get(url(name, *arguments), query)
    assert page.status_code == 200
    found = re.findall(r'<script type="application/json">(.*?)</script>', page.content.decode())
    return [json.loads(each) for each in found]


def texts(shapes):
    return [shape["text"] for shape in shapes if "text" in shape]


def images(shapes):
    return [shape["image"] for shape in shapes if "image" in shape]


def link_in(shapes):
    (code,) = [each for each in images(shapes) if each.startswith("data:image/png")]
    (found,) = zxingcpp.read_barcodes(Image.open(BytesIO(base64.b64decode(code.split(",")[1]))))
    return found.text


def test_the_poster_gives_notice_and_its_code_opens_the_event(club, stranger):
    tournament = festival(club)
    assert url("share_poster", tournament.pk) in stranger.get(url("event", tournament.pk)).text

    (poster,) = pictures(stranger, "share_poster", tournament.pk)

    assert TITLE in "".join(texts(poster))
    assert {"虚构县文化馆二楼大厅", "Scan to sign up"} <= set(texts(poster))
    assert "Sign up by the end of" in text_of(stranger.get(link_in(poster)))

    set_picture(system(), tournament.pk, "banner", picture((300, 100)))
    (poster,) = pictures(stranger, "share_poster", tournament.pk)
    own = [stranger.get(each) for each in images(poster) if each.startswith("/")]
    assert [Image.open(BytesIO(each.content)).size for each in own] == [(60, 40), (300, 100)]


def test_a_laptops_poster_has_no_code_until_its_address_is_known(club, owner, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    tournament, owner.defaults["HTTP_HOST"] = festival(club), "localhost"
    assert "no QR code yet" in text_of(owner.get(url("share_poster", tournament.pk)))
    assert not any(
        "Scan" in text for text in texts(*pictures(owner, "share_poster", tournament.pk))
    )

    set_hall_address(tournament)

    (poster,) = pictures(owner, "share_poster", tournament.pk)
    assert link_in(poster) == f"http://192.0.2.10:80{url('event', tournament.pk)}"
    assert "Join the hall's Wi-Fi first." in texts(poster)


def test_standings_are_provisional_until_their_round_is_confirmed(club, stranger):
    tournament = festival(club)
    draw(tournament)
    for name, *more in PAGES[1:]:
        assert pictures(stranger, name, tournament.pk, *more) == []
    first, second = Match.objects.filter(tournament=tournament.pk)
    finish(first, 9, 3, -4, -8)
    assert "Provisional results" in texts(*pictures(stranger, "share_standings", tournament.pk))

    finish(second, 7, 3, -4, -6)
    following = draw(tournament)
    settled = texts(*pictures(stranger, "share_standings", tournament.pk))
    assert "Provisional results" not in settled
    assert "After round 1 · Individual standings" in settled

    finish(following[0], 9, 3, -4, -8)
    for name, *more in PAGES[1:]:
        assert "Provisional results" in texts(pictures(stranger, name, tournament.pk, *more)[0])
    assert texts(*pictures(stranger, "share_standings", tournament.pk, round=1)) == settled
    assert stranger.get(url("share_standings", tournament.pk), {"round": 9}).status_code == 404


def test_a_finished_festival_has_final_pictures_with_no_private_details(club, stranger, owner):
    tournament = festival(club)
    describe(tournament, contact=f"赵文 {PHONE}")
    play_to_the_end(tournament)
    ranked = [row.entrant.name for row in standings(state(tournament))]

    table = texts(*pictures(stranger, "share_standings", tournament.pk))
    players, teams = map(texts, pictures(stranger, "share_podium", tournament.pk))
    own = texts(*pictures(stranger, "share_player", tournament.pk, 1))

    assert [text for text in table if text in NAMES] == ranked
    assert {"Final results · Individual standings", "Finals", "Preliminaries"} <= set(table)
    assert [text for text in players if text in NAMES] == ranked
    assert players.index("Champion") < players.index(ranked[0]) < players.index("Runner-up")
    assert {"梅山镇", "兰溪镇"} <= set(teams)
    assert {"赵文", "一等奖", "of 8", "Round 3", "+9"} <= set(own)
    for client in (stranger, owner):
        for name, *more in PAGES:
            said = " ".join(
                t for p in pictures(client, name, tournament.pk, *more) for t in texts(p)
            )
            assert TITLE[:3] in said
            assert not re.search(f"{PHONE}|{BORN}|Provisional", said)


def test_those_who_tie_share_a_step_and_the_disqualified_have_no_picture(club, stranger):
    tournament = TournamentFactory(
        club=club,
        public=True,
        players=12,
        criteria=["match_points"],
        stages=[{"kind": "swiss", "rounds": 1}],
    )
    play(tournament)
    last = standings(state(tournament))[-1].entrant.number
    penalise(system(), tournament.pk, last, "disqualification", 1, "not for a picture")
    finish_tournament(system(), tournament.pk)

    podium = " ".join(texts(*pictures(stranger, "share_podium", tournament.pk)))
    assert podium.count("Champion (tied)") == 3
    assert "Disqualified" in texts(*pictures(stranger, "share_standings", tournament.pk))
    assert pictures(stranger, "share_player", tournament.pk, last) == []
    assert stranger.get(url("share_player", tournament.pk, 99)).status_code == 404


def test_a_large_field_is_split_evenly_and_every_text_fits(club, owner):
    tournament = entered(club, 104)
    play(tournament)

    pages = [pictures(owner, "share_standings", tournament.pk, page=n) for n in (1, 2)]

    assert list(map(len, pages)) == [4, 1]
    plain = [r.entrant.name for r in standings(state(tournament)) if len(r.entrant.name) < 4]
    shown = [[text for text in texts(each) if text in plain] for page in pages for each in page]
    assert [name for each in shown for name in each] == plain
    assert len(shown[-1]) >= 17
    others = [pictures(owner, name, tournament.pk, *more) for name, *more in PAGES]
    for shape in (s for page in (*pages, *others) for each in page for s in each if "text" in s):
        assert shape["size"] >= 19
        assert width_of(shape["text"]) * shape["size"] <= shape["room"] * 1.01, shape


def test_a_private_tournaments_pictures_are_for_its_members(club, owner, stranger, outsider):
    match, _ = won_hand(club, "dice", public=False)
    addresses = [url(name, match.tournament, *more) for name, *more in PAGES]

    for address in (*addresses, url("hand_picture", match.pk, 1)):
        assert owner.get(address).status_code == 200
        for client in (stranger, outsider):
            page = client.get(address)
            assert page.status_code in (302, 403, 404)
            assert "<figure" not in page.text
    assert "This is not public" in text_of(owner.get(addresses[0]))


@pytest.mark.parametrize("game", GAMES)
def test_a_won_hand_has_the_games_own_cards(club, stranger, game):
    match, verdict = won_hand(club, game)
    assert url("hand_picture", match.pk, 1) in stranger.get(url("replay", match.pk, 1, 1)).text

    (hand,) = pictures(stranger, "hand_picture", match.pk, 1)

    assert names_of(match.people)[verdict.deltas.index(max(verdict.deltas))] in texts(hand)
    assert any(text.endswith(f"+{max(verdict.deltas)}") for text in texts(hand))
    (svg,) = [base64.b64decode(i.split(",")[1]).decode() for i in images(hand) if "svg+" in i]
    rules = GAMES[game]
    cards = [card for group in verdict.score.explain().groups for card in rules.split(group.cards)]
    assert all(svg.count(rules.picture(card)) == cards.count(card) for card in cards)
    assert link_in(hand).endswith(url("replay", match.pk, 1))


def test_a_hands_picture_follows_its_match_and_its_logo(club, stranger):
    match, _ = won_hand(club, "dice", hands=1)
    assert "Provisional results" in texts(*pictures(stranger, "hand_picture", match.pk, 1))

    confirm_match(system(), match.pk)
    assert "Provisional results" not in texts(*pictures(stranger, "hand_picture", match.pk, 1))

    set_picture(system(), match.tournament, "logo", picture())
    assert "/pictures/logo/" in images(*pictures(stranger, "hand_picture", match.pk, 1))[0]


def test_a_hand_in_progress_or_without_cards_has_no_picture(club, stranger, owner):
    match = MatchFactory(club=club, public=True)
    (moves,) = simulate_hands(match.rules, 1, "1")
    record(match, {"type": "result", "deltas": [3, -1, -1, -1]}, moves[0])

    assert pictures(stranger, "hand_picture", match.pk, 1) == []
    assert url("hand_picture", match.pk, 1) not in stranger.get(url("replay", match.pk, 1)).text
    assert stranger.get(url("hand_picture", match.pk, 2)).status_code in (302, 403)
    assert pictures(owner, "hand_picture", match.pk, 2) == []
    assert stranger.get(url("hand_picture", match.pk, 3)).status_code == 404
