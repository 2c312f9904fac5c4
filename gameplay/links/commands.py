"""Giving out and revoking a table's link. A link is a credential, so it is no event."""

from collections.abc import Collection, Sequence
from uuid import UUID

from clubs.access import permissions
from clubs.access.permissions import May
from gameplay.events import MatchOpened
from gameplay.links.models import Link
from gameplay.links.queries import live_links
from gameplay.models import Match
from ledger import store


def table_paths(actor: str, matches: Sequence[Match]) -> dict[UUID, str]:
    """The path of each table's link, which is made the first time that it is asked for."""
    for club in {match.club for match in matches}:
        permissions.require(actor, May.REFEREE, club)
    streams = [match.stream for match in matches]
    live = live_links().filter(match__in=streams)
    if missing := set(streams) - set(live.values_list("match", flat=True)):
        Link.objects.bulk_create((Link(match=each) for each in missing), ignore_conflicts=True)
    return {match: f"/t/{token}/" for match, token in live.values_list("match", "token") if match}


def move_table_links(earlier: Collection[UUID], opened: Collection[UUID]) -> None:
    """A table's printed code goes on to the new match at that table of the same round."""
    matches = Match.objects.filter(stream__in=earlier)
    cancelled = set(earlier) - set(matches.values_list("stream", flat=True))
    by_table = dict(matches.filter(stream__in=opened).values_list("table", "stream"))
    for link in live_links().filter(match__in=cancelled).order_by("-created"):
        first = store.read_one(link.match, 1).fact if link.match else None
        if isinstance(first, MatchOpened) and first.table in by_table:
            link.match = by_table.pop(first.table)
            link.save(update_fields=["match"])


def revoke_table_link(actor: str, match: Match) -> None:
    """The table gets another the next time that its link is asked for."""
    permissions.require(actor, to_revoke(match), match.club)
    live_links().filter(match=match.stream).update(revoked=True)


def to_revoke(match: Match) -> May:
    """A tournament's codes may be printed, so replacing one is the organizer's affair."""
    return May.ORGANIZE if match.tournament else May.REFEREE
