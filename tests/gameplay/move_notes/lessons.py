"""Hands to write notes on, and ways to read the notes back."""

import json
from functools import cache
from uuid import UUID

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.members.commands import add_members
from gameplay.matches.queries import recorded_hands
from gameplay.move_notes.commands import write_note
from gameplay.rules.record import write_record
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import simulate_hands
from ledger.store import CommandContext
from tests.factories import AccountFactory, system
from tests.gameplay.hand_search.libraries import upload
from tests.scoring.evenings import start

NAMES = ["欧阳红梅", "司马长风", "上官秋月", "王芳"]


@cache
def two_hands(game="daer", seats=4):
    return list(simulate_hands(rules_for(game, {}, seats), 2, "notes"))


def play_two_hands(match):
    """Gives their ids."""
    first, second = two_hands(match.game, len(match.seats))
    upload(match, first + second)
    return [hand.id for hand in recorded_hands(match)]


def club_table(club, game="daer"):
    people = add_members(system(), club.id, NAMES, namesakes=True)["people"]
    return start(club, [*map(UUID, people)], game=game)


def member_of(club, name):
    """An account, with the member that it is linked to as `person`."""
    account = AccountFactory()
    account.person = UUID(add_members(system(), club.id, [name])["people"][0])
    link = invitations.invite_member(actor_of(club.owner), club.id, account.person)
    invitations.accept(link, account)
    return account


def note(match, hand, move, text, author=None):
    ctx = CommandContext(actor_of(author)) if author else system()
    return UUID(write_note(ctx, match.stream, hand, move, text)["id"])


def record_with(match, events, comments):
    """`comments` are by the events' numbers, from 1."""
    events = [
        e | ({"comment": comments[n]} if n in comments else {}) for n, e in enumerate(events, 1)
    ]
    return "".join(write_record(match.rules, [""] * len(match.seats), events)).encode()


def comments_in(record):
    lines = map(json.loads, record.decode().splitlines())
    return {number: line["comment"] for number, line in enumerate(lines) if "comment" in line}


def whole(response):
    """All that a page holds, with the text in its script's data spelled out."""
    frames = (response.context or {}) and response.context.get("script_data")
    return response.content.decode() + json.dumps(frames or "", ensure_ascii=False)
