"""Invented clubs and matches, made by the real commands."""

from uuid import UUID

import factory

from clubs.access.permissions import actor_of
from clubs.accounts import invitations, roles
from clubs.administration.commands import found_club
from clubs.members import commands as clubs
from clubs.models import Account, Club
from frame.previews import PreviewRequired
from gameplay.matches import commands as gameplay
from gameplay.models import Match
from ledger import jobs
from ledger.rebuilding import derived_models
from ledger.store import SYSTEM, CommandContext
from tournaments.entries import commands
from tournaments.formats.registry import format_of
from tournaments.formats.regulations import regulations_from
from tournaments.models import Tournament
from tournaments.queries import state_of
from tournaments.rounds import commands as rounds
from tournaments.rounds import drawing
from tournaments.setup import commands as setup

PASSWORD = "an invented password"


def system(**more):
    return CommandContext(SYSTEM, **more)


def accepted(command, *arguments, **more):
    """Run a command, and accept its preview if it has one."""
    try:
        return command(system(), *arguments, **more)
    except PreviewRequired as preview:
        return command(system(accepts=preview.token), *arguments, **more)


class AccountFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Account

    username = factory.Sequence(lambda n: f"account{n}")
    password = factory.django.Password(PASSWORD)


class ClubFactory(factory.Factory):
    class Meta:
        model = Club

    name = factory.Sequence(lambda n: f"Club {n}")
    owner = factory.SubFactory(AccountFactory)

    @classmethod
    def _create(cls, model, name, owner):
        club = Club.objects.get(id=found_club(system(), name)["id"])
        roles.grant_role(system(), club.id, owner.id, "owner")
        club.owner = owner
        return club


class TournamentFactory(factory.Factory):
    class Meta:
        model = Tournament

    club = factory.SubFactory(ClubFactory)
    title = factory.Sequence(lambda n: f"Open {n}")
    players = 8
    public = False
    game = "daer"

    @classmethod
    def _create(cls, model, club, title, players, public, **regulations):
        made = setup.create_tournament(
            system(), club.id, title, regulations_from(regulations), public
        )
        tournament = UUID(made["id"])
        if players:
            commands.enter_members(system(), tournament, add_members(club, players))
        return Tournament.objects.get(stream=tournament)


class MatchFactory(factory.Factory):
    """The one table of a tournament's first round."""

    class Meta:
        model = Match

    seats = 4

    @classmethod
    def _create(cls, model, seats, **tournament):
        return draw(TournamentFactory(players=seats, table_size=seats, **tournament))[0]


def add_members(club, count):
    names = [f"选手{number:02}" for number in range(1, count + 1)]
    return [*map(UUID, clubs.add_members(system(), club.id, names, namesakes=True)["people"])]


def appoint(club, role):
    account = AccountFactory()
    invitations.accept(invitations.invite(actor_of(club.owner), club.id, role), account)
    return account


def state(tournament):
    return state_of(Tournament.objects.get(stream=tournament.stream))


def draw(tournament, seed="seed"):
    """Publish the next round, drawing it first unless a fixed schedule already has.

    A first-stage knockout is seeded by hand in the order of entry, unless it goes by rating.
    """
    if not (now := state(tournament)).drafts:
        by_lot = format_of(now).bracket() and not now.rounds and not now.regulations.seeded
        seeds = now.active if by_lot else ()
        drawing.draw_round(system(), tournament.stream, now.next_round, seed, seeds=seeds)
    draft = state(tournament).drafts[0]
    drawn = rounds.publish_round(system(), tournament.stream, draft.number, draft.version)
    return [Match.objects.get(stream=match) for match in drawn["matches"]]


def record(match, *events):
    """Record the events one by one, and give the last answer."""
    answers = [gameplay.record_move(system(), match.stream, event) for event in events]
    match.refresh_from_db()
    return answers[-1]


def finish(match, *deltas):
    record(match, {"type": "result", "deltas": list(deltas)})
    gameplay.confirm_match(system(), match.stream)


def derived_rows():
    jobs.catch_up()
    return {
        model.__name__: sorted(map(repr, model._default_manager.values()))
        for model in derived_models()
    }
