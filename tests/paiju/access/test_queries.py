"""With ten times the clubs, members and matches, no page or list makes more queries."""

from unittest import mock
from uuid import UUID

from django.db import connection

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.accounts.roles import grant_role
from gameplay.club_tables.commands import start_table
from gameplay.models import Match
from ledger import jobs, sql
from ledger.feed.caching import clear_caches
from scoring.seasons.commands import SEASONS
from tests.factories import (
    ClubFactory,
    TournamentFactory,
    add_members,
    appoint,
    draw,
    finish,
    record,
    system,
)
from tests.paiju.access.rules import RULES
from tournaments.entries.commands import enter_members
from tournaments.series.commands import SERIES
from tournaments.setup.commands import finish_tournament

# The first is slow and holds no data. The second is a file of any length, made as it is sent.
LEFT_OUT = ("/schema/", "/hands.<kind>")
PAGES = [r for r in RULES if r.method == "GET" and not r.route.endswith(LEFT_OUT)]


def add_one_of_everything(scene):
    club, player = scene.club, UUID(str(scene.ids["person_id"]))
    other = ClubFactory()
    grant_role(system(), other.id, scene.founder.id, "organizer")
    link = invitations.invite_member(actor_of(other.owner), other.id, add_members(other, 1)[0])
    invitations.accept(link, scene.founder)
    # Every page is asked to search for "1", and an empty list would save some queries.
    TournamentFactory(club=other, title="Open 1", players=0, public=True)

    appoint(club, "referee")
    people = [player, *add_members(club, 3)]
    table = start_table(system(), club.id, "daer", people, hands=1)
    finish(Match.objects.get(stream=table["id"]), 3, -1, -1, -1)
    over = TournamentFactory(
        club=club, players=0, public=True, stages=[{"kind": "swiss", "rounds": 1}]
    )
    enter_members(system(), over.stream, people)
    finish(draw(over)[0], 3, -1, -1, -1)
    finish_tournament(system(), over.stream)
    SERIES.create(system(), club.id, name=over.title.text, tournaments=[over.stream])
    days = {"first_day": over.day, "last_day": over.day}
    SEASONS.create(system(), club.id, name=over.title.text, game="daer", **days)


def in_its_second_round(scene, tables):
    tournament = TournamentFactory(club=scene.club, players=4 * tables, hands=1, public=True)
    for match in draw(tournament):
        finish(match, 3, -1, -1, -1)
    for match in draw(tournament):
        record(match, {"type": "result", "deltas": [3, -1, -1, -1]})
    return tournament.stream


def queries_of(site, rule, **ids):
    seen = []
    clear_caches()
    # A player's page works out the ranks of at most ten finished tournaments, and keeps them.
    if "/players/<person_id>/" in rule.route:
        site.ask(site.holder_of(rule), rule, **ids)

    def note(execute, statement, *rest):
        seen.append(statement)
        return execute(statement, *rest)

    # Django does not see the ledger's plain SQL.
    with connection.execute_wrapper(note), mock.patch.object(sql, "run", wraps=sql.run) as plain:
        response = site.ask(site.holder_of(rule), rule, **ids)
    assert response.status_code < 500, rule
    return len(seen) + plain.call_count


def queries_after_adding(site, more, tables):
    for _ in range(more):
        add_one_of_everything(site.scene)
    tournament = in_its_second_round(site.scene, tables)
    jobs.catch_up()
    return {
        str(rule): queries_of(
            site, rule, **{} if "/archives/" in rule.route else {"tournament_id": tournament}
        )
        for rule in PAGES
    }


def test_no_page_or_list_makes_queries_for_each_row(site):
    few = queries_after_adding(site, more=1, tables=2)
    many = queries_after_adding(site, more=9, tables=20)

    grown = [f"{page}: {few[page]} to {many[page]}" for page in few if many[page] > few[page]]
    assert not grown, "\n".join(grown)
