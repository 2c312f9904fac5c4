"""An online stage for the tests, whose players are programs."""

from clubs.models import RoleAssignment
from gameplay.models import Match
from gameplay.online import seat_links
from tests.factories import TournamentFactory, state
from tests.gameplay.online.tables import Player, play_until


def online_tournament(players=4, rounds=1, later=(), **more):
    """Tien Gow's hands are the shortest."""
    stages = [{"kind": "swiss", "rounds": rounds, "online": True}, *later]
    return TournamentFactory(
        players=players, stages=stages, **{"game": "tiengow", "hands": 1} | more
    )


def link_of(tournament, person):
    return seat_links.first_links(tournament.club, tournament.stream, [person])[person]


def devices_for(tournament, entries=None):
    """By person, a device that has opened their link."""
    entrants = state(tournament).entrants
    people = [entrants[n].person for n in entries or entrants if not entrants[n].filler]
    return {person: Player(None, link_of(tournament, person).token) for person in people}


def seated(match, devices):
    players = [devices[person] for person in match.people if person in devices]
    for each in players:
        each.match = match
    return players


def play_out(match, devices, clock):
    play_until(seated(match, devices), clock, lambda table: table.is_over)
    return Match.objects.get(stream=match.stream)


def owner_of(tournament):
    return RoleAssignment.objects.get(stream=tournament.club, role="owner").account
