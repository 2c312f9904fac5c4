"""Every route, with every kind of visitor. A new route fails here until rules.txt has its rule."""

import re
from collections import Counter

import pytest

from clubs.members.commands import set_public
from gameplay.hand_collections.commands import publish_collection
from ledger.store import SYSTEM
from tests.factories import accepted, appoint
from tests.paiju.access.rules import RULES, rules_for
from tests.paiju.access.visitors import verdict_on
from tests.walking import routes

VISITORS = [
    "stranger",
    "account with no role",
    "member",
    "referee",
    "organizer",
    "owner",
    "another club's owner",
    "administrator",
    "table's link",
    "volunteer's link",
    "seat",
    "token to read",
    "token to record",
    "token to all",
    "member's token",
]
OF_A_TOURNAMENT = [r for r in RULES if re.search("/(tournaments|matches|past-events)/<", r.route)]
# A refused request still counts against a limit, and as the use of a token.
BOOKKEEPING = {"ledger_usage", "tokens_token"}


def breaches(site, name, rules, public=False, **ids):
    visitor, found = site.visitors[name], []
    kept = links_kept_from(visitor, site.scene)
    for rule in rules:
        response = site.ask(visitor, rule, **ids)
        verdict, stated = verdict_on(response), "allowed" if visitor.may(rule, public) else "denied"
        if verdict != stated:
            found.append(f"{rule} is for {rule.who}, but {name} is {verdict}")
        elif verdict == "denied" and response.written - BOOKKEEPING:
            found.append(f"{rule} denies {name}, but wrote to {response.written}")
        found += [f"{rule} shows {name} a link" for link in kept if link.encode() in response.body]
    return found


def links_kept_from(visitor, scene):
    """A link is a credential. A narrow token that read one could do more than its scope."""
    given_out_by = {scene.table_link: "referee", scene.volunteer_link: "organizer"}
    given_out_by |= {scene.hand_link: "organizer", scene.room_link: "member"}
    given_out_by[scene.seat_link] = "organizer"
    roles = visitor.counts_as if visitor.scope in (None, "all") else set()
    kept = {link for link, role in given_out_by.items() if role not in roles}
    return kept - {visitor.ids["token"]}


def assert_holds(site, rules, who, **ids):
    """Here these rules are for `who` instead."""
    rules = [rule._replace(who=who) for rule in rules]
    assert [line for name in VISITORS for line in breaches(site, name, rules, **ids)] == []


def test_every_route_has_a_rule_and_every_rule_a_route():
    served = {"/" + re.sub(r"<\w+:", "<", route) for route in routes()}

    assert {rule.route for rule in RULES} == served
    assert [request for request, count in Counter(map(str, RULES)).items() if count > 1] == []


def test_a_method_with_no_rule_does_nothing(site):
    stated, found = set(map(str, RULES)), []
    for rule in {rule.route: rule for rule in RULES}.values():
        for method in ("GET", "POST", "PUT", *(("PATCH", "DELETE") if rule.is_api else ())):
            other = rule._replace(method=method)
            if str(other) in stated:
                continue
            response = site.ask(site.holder_of(rule), other)
            # A page with a form takes whatever is no POST for a GET.
            only_shows = not rule.is_api and method not in ("GET", "POST")
            if response.status_code != 405 and not (only_shows and response.status_code < 500):
                found.append(f"{other} has no rule, but answers {response.status_code}")
            elif response.written - BOOKKEEPING:
                found.append(f"{other} has no rule, but wrote to {response.written}")

    assert found == []


@pytest.mark.parametrize("name", VISITORS)
def test_each_visitor_reaches_what_the_rules_say_and_no_more(site, name):
    assert breaches(site, name, RULES) == []

    site.scene.amend(public=True)

    # The staff's own pages are slow to render twice, and being public closes none of them.
    at_stake = [r for r in OF_A_TOURNAMENT if r.who == "reader" or not site.visitors[name].may(r)]
    assert breaches(site, name, at_stake, public=True) == []


@pytest.mark.parametrize(
    "name", ["invitation", "first link", "hand's link", "seat's link", "room's link"]
)
def test_an_invitation_or_a_link_opens_only_its_own_pages(site, name):
    assert breaches(site, name, [rule for rule in RULES if "<token>" in rule.route]) == []


def test_a_link_is_no_api_token(site):
    for token in (site.scene.table_link, site.scene.volunteer_link, site.scene.invitation):
        address = f"/api/v1/matches/{site.scene.match.stream}/"
        site.client.cookies.clear()
        response = site.client.get(address, headers={"authorization": f"Bearer {token}"})

        assert (response.status_code, response.json()["code"]) == (403, "bad_token")


def test_a_hand_in_progress_is_for_referees_even_in_a_public_tournament(site):
    site.scene.amend(public=True)

    assert_holds(site, [r for r in RULES if "/replay/<number>/" in r.route], "referee", number=2)


def test_an_open_sign_up_is_for_anyone(site):
    site.scene.amend(sign_up=True)
    page, route = "/tournaments/<tournament_id>/sign-up/", "/api/v1/tournaments/<tournament_id>/"

    assert_holds(site, rules_for(f"GET {page}", f"POST {page}", f"POST {route}sign-ups/"), "anyone")
    team = page.replace("sign-up", "team/sign-up")
    assert_holds(site, rules_for(f"GET {team}", f"POST {route}team/sign-ups/"), "anyone")
    assert_holds(site, rules_for(f"GET {route}", f"GET {route}event/"), "member")


def test_a_players_page_is_for_anyone_once_they_opt_in(site):
    set_public(SYSTEM, site.scene.club.id, site.scene.ids["person_id"], True)

    page = "/clubs/<club_id>/players/<person_id>/"
    assert_holds(site, [rule for rule in RULES if page in rule.route], "anyone")


def test_a_published_collection_is_for_anyone(site):
    accepted(publish_collection, site.scene.ids["collection_id"])
    reads = [r for r in RULES if "/collections/<" in r.route and r.who == "member"]

    assert_holds(site, reads, "anyone")


def test_a_member_reads_their_own_details_and_changes_only_who_sees_their_page(site):
    member = site.visitors["member"]
    page = "/clubs/<club_id>/members/<person_id>/"

    allowed = {
        str(rule)
        for rule in RULES
        if page in rule.route
        and verdict_on(site.ask(member, rule, person_id=site.scene.own_person)) != "denied"
    }

    assert allowed == {
        *(f"GET {api}{page}{part}" for api in ("", "/api/v1") for part in ("", "data/")),
        f"POST {page}public/",
        f"PUT /api/v1{page}public/",
    }


def test_only_an_owner_dismisses_an_organizer(site):
    organizer = appoint(site.scene.club, "organizer")
    rules = [rule for rule in RULES if "<account_id>" in rule.route]

    assert_holds(site, rules, "owner", account_id=organizer.id)


def test_a_club_table_is_for_its_club_and_a_referee_renews_its_link(site):
    site.scene.amend(public=True)
    match, table = "/matches/<match_id>/", site.scene.club_table.stream
    renewing = rules_for(f"POST {match}link/revoke/", f"DELETE /api/v1{match}link/")

    assert_holds(site, rules_for(f"GET {match}", f"GET /api/v1{match}"), "member", match_id=table)
    assert_holds(site, renewing, "referee", match_id=table)


def test_another_clubs_owner_finds_nothing_of_this_club_under_their_own(site):
    rival, ids = site.visitors["another club's owner"], site.scene.rival_ids
    found = []
    for rule in RULES:
        if rule.route.count("_id>") - rule.route.count("<game_id>") > 1:
            response = site.ask(rival, rule, **ids)
            shows = response.status_code < 300 and (rule.is_api or rule.method == "GET")
            if shows and "/fouls/" in rule.route:
                # As for a foul that was undone, the page says that it is no longer there.
                shows = response.context["foul"] is not None
            if shows or response.status_code >= 500 or response.written - BOOKKEEPING:
                found.append(f"{rule}: {response.status_code}, wrote to {response.written}")

    assert found == []
