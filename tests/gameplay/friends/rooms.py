"""Waiting rooms for the tests, and the people who come to them."""

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.members.commands import add_members
from gameplay.friends import hosting
from gameplay.friends.models import Room
from gameplay.friends.regulations import Setup
from gameplay.models import Match
from ledger.store import CommandContext
from tests.factories import AccountFactory, system
from tests.gameplay.online.tables import Player, play_hand
from tests.web import api

USUAL = Setup("daer", {}, 3, 1, 60, "simple", counts=True)


def member_account(club, name):
    """With the plain member's role."""
    account, (person,) = AccountFactory(), add_members(system(), club.id, [name], True)["people"]
    invitations.accept(invitations.invite_member(actor_of(club.owner), club.id, person), account)
    return account


def open_room(club, host=None, **setup):
    ctx = CommandContext(actor_of(host or club.owner))
    return Room.objects.get(id=hosting.open_room(ctx, club.id, USUAL._replace(**setup))["id"])


def join(room, name, player=None):
    player = player or Player(Match(stream=room.id))
    answer = player.ask("POST", f"room-links/{room.token}/", {"name": name})
    assert answer.status_code == 200, answer.content
    player.match = Match(stream=room.id)
    return player


def join_as(room, client):
    player = Player(Match(stream=room.id))
    answer = api(client, "POST", f"rooms/{room.id}/players/", {"device": player.key})
    assert answer.status_code == 200, answer.content
    return player


def start(room):
    hosting.start_table(system(), room.id)
    return Match.objects.get(stream=room.id)


def play_out(room, players, clock):
    """A match of one hand."""
    start(room)
    play_hand(players, clock)
    return Match.objects.get(stream=room.id, confirmed=True)
