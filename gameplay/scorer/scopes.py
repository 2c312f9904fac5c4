"""What the scorer's page follows."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from clubs.access.permissions import actor_of, require_open
from gameplay.appeals.calls import is_calling
from gameplay.links.queries import live_link
from gameplay.matches.scopes import topics_of
from gameplay.matches.state import MatchState, load
from gameplay.matches.viewer import Action, viewer_of
from gameplay.scorer.pad import Pad, pad_of
from gameplay.signatures.commands import signed_seats
from ledger.feed.scopes import Scope


def of_pad(request: HttpRequest, match_id: UUID, hand_id: UUID | None = None) -> Scope:
    return _following(pad_of(actor_of(request.user), match_id, hand_id))


def of_table(request: HttpRequest, token: str) -> Scope:
    return _following(pad_by_link(token))


def pad_by_link(token: str) -> Pad:
    link = live_link(token=token)
    if not (link and link.match):
        raise PermissionDenied
    pad = Pad(viewer_of(link.actor, link.match, Action.SCORE, link))
    require_open(pad.match.club)
    return pad


def seen_on(pad: Pad, state: MatchState) -> object:
    """While the hand is closed to the pad, the stream's head would tell of its moves and fouls."""
    match, hand = pad.match, state.hand(pad.earlier)
    if not hand or pad.viewer.redact(hand):
        return pad.viewer.names, state.end.head
    sheet = [(each.id, each.outcome, each.deltas) for each in pad.viewer.hands()]
    marks = (match.confirmed, sorted(signed_seats(match)), is_calling(match.stream))
    return pad.viewer.names, match.people, sheet, marks


def _following(pad: Pad) -> Scope:
    return Scope(
        topics_of(pad.match), shown=lambda: seen_on(pad, load(pad.match.stream)), follows_moves=True
    )
