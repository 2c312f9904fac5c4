"""Who is looking at a match: what they may see of it, and what they may do to it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Role as ClubRole
from clubs.queries import names_of, role_assignments
from gameplay.links.models import Link
from gameplay.links.queries import link_id, live_link
from gameplay.matches import queries
from gameplay.matches.competition import Competition, competition_of
from gameplay.matches.fold import RecordedHand
from gameplay.models import Hand, Match
from ledger import store


class Role(Enum):
    PUBLIC = auto()
    # An official who plays at this table.
    SEAT = auto()
    TABLE_LINK = auto()
    # The link of a volunteer who types the tournament's paper sheets.
    VOLUNTEER_LINK = auto()
    REFEREE = auto()


class Action(Enum):
    READ = auto()
    SCORE = auto()
    ENTER_SHEET = auto()
    REFEREE = auto()
    # A referee's, at a table with real cards: to say what was dealt or played, or who sat where.
    RECORD = auto()
    # A referee's, and all that may be done while a hand is being played online: to pause or void.
    HALT = auto()
    RULE_ON_APPEAL = auto()


@dataclass
class Viewer:
    """Made by `viewer_of`, for one action. It queries only what it is asked."""

    actor: str
    match: Match
    action: Action = Action.READ
    # The actor's own, where the caller has just read it.
    link: Link | None = None

    @cached_property
    def role(self) -> Role:
        if self._is_official:
            return Role.SEAT if self._stands_aside(May.REFEREE) else Role.REFEREE
        own = link_id(self.actor)
        link = self.link or (live_link(id=own) if own else None)
        if link and link.match == self.match.stream:
            return Role.TABLE_LINK
        if link and link.tournament == self.match.tournament and not link.match:
            return Role.VOLUNTEER_LINK
        return Role.PUBLIC

    @property
    def is_referee(self) -> bool:
        return self.role is Role.REFEREE

    @property
    def sees_concealed(self) -> bool:
        """Online the server judges, so no official has a use for anybody's cards."""
        return not self.match.online and self.is_referee

    @property
    def is_of_club(self) -> bool:
        return May.SEE_CLUB in self._rights.granted

    @property
    def is_link(self) -> bool:
        return link_id(self.actor) is not None

    def may(self, action: Action) -> bool:
        actor, club = self.actor, self.match.club
        match action:
            case Action.READ:
                return permissions.may_read(actor, club, self.competition.public)
            case Action.SCORE:
                # Both a seat and a referee may, so no tap pays for the query that tells them apart.
                return self._is_official or self.role is Role.TABLE_LINK
            case Action.ENTER_SHEET:
                return self.role in (Role.REFEREE, Role.VOLUNTEER_LINK)
            case Action.REFEREE | Action.HALT:
                return self.is_referee
            case Action.RECORD:
                return self.is_referee and not self.match.online
            case Action.RULE_ON_APPEAL:
                is_chief = permissions.may(actor, May.ORGANIZE, club)
                return is_chief and not self._stands_aside(May.ORGANIZE)

    def refreshed(self) -> "Viewer":
        """With the match as it stands now, later in the same request."""
        match = queries.match_of(self.match.stream)
        if match.seats != self.match.seats:
            return viewer_of(self.actor, match.stream, self.action, self.link)
        fresh = copy(self)
        fresh.match = match
        vars(fresh).pop("visible_hands", None)
        return fresh

    def redact(self, hand: RecordedHand) -> RecordedHand | None:
        """The hand, or None while its moves could tell this viewer of a concealed card.

        Any player can scan a table's link. So its scorer follows a hand in progress only while
        that names no concealed card: legal moves and refusals would give one away.
        """
        if not hand.in_progress or self.sees_concealed:
            return hand
        is_scorer = self.action is Action.SCORE and not self.match.online
        return hand if is_scorer and not hand.played(self.match.rules).holds_concealed else None

    @cached_property
    def competition(self) -> Competition:
        return competition_of(self.match)

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.match.people)

    @property
    def seq(self) -> int | None:
        """A verdict is an event too, so even the count could tell that a foul was found."""
        return store.length_of(self.match.stream) if self.is_referee else None

    def hands(self) -> list[Hand]:
        """The sheet's rows. Like its moves, the fouls of a hand in progress are a referee's."""
        hands = list(queries.hands_of(self.match))
        for hand in hands:
            if hand.outcome == "unfinished" and not self.sees_concealed:
                hand.fouls, hand.is_redacted = [], True
        return hands

    @cached_property
    def visible_hands(self) -> dict[int, RecordedHand]:
        """By their number."""
        numbered = enumerate(queries.recorded_hands(self.match), 1)
        return {number: hand for number, hand in numbered if self.redact(hand)}

    def hand_numbered(self, number: int) -> RecordedHand:
        if number in self.visible_hands:
            return self.visible_hands[number]
        if not 1 <= number <= self.match.hands:
            raise Http404
        if self.match.online:
            raise PermissionDenied(_("A hand that is played online opens once it has ended."))
        raise permissions.still_concealed()

    def number_of(self, hand_id: UUID) -> int:
        if number := queries.hand_number(self.match, hand_id):
            return number
        raise Http404

    @cached_property
    def _rights(self) -> permissions.Rights:
        return permissions.rights_of(self.actor, self.match.club)

    @property
    def _is_official(self) -> bool:
        return May.REFEREE in self._rights.granted

    def _stands_aside(self, permission: May) -> bool:
        actor, match = self.actor, self.match
        return self._rights.is_member and bool(own_tables(actor, match.club, [match], permission))


def viewer_of(
    actor: str, match_id: UUID, action: Action = Action.REFEREE, link: Link | None = None
) -> Viewer:
    """Raises unless the actor may do that to the match."""
    viewer = Viewer(actor, queries.match_of(match_id), action, link)
    if viewer.may(action):
        return viewer
    needed = May.ORGANIZE if action is Action.RULE_ON_APPEAL else May.REFEREE
    permissions.require(actor, needed, viewer.match.club)
    if action is Action.RECORD and viewer.match.online:
        raise PermissionDenied(_("At an online table the server seats, deals and records."))
    raise PermissionDenied(_("You play at this table, so another official must do that."))


def actor_through(link: Link, user: str, club: UUID) -> str:
    """A signed-in official acts as themselves, so no link gets round the rules for officials."""
    return user if permissions.may(user, May.REFEREE, club) else link.actor


def own_tables(
    actor: str, club: UUID, matches: Iterable[Match], permission: May = May.REFEREE
) -> set[UUID]:
    """The matches in which an official plays, and so is only a seat.

    Somebody has to keep the score: so not a real club table's, nor where no other official could.
    """
    person = permissions.person_of(actor, club)
    if person is None:
        return set()
    aliases = aliases_of(club)
    tables = {
        match.stream: seated
        for match in matches
        if person in (seated := {aliases[each] for each in match.people})
        and (match.tournament or match.online or permission is not May.REFEREE)
    }
    officials = _officials(club, permission) if tables else set()
    return {match for match, seated in tables.items() if officials - seated}


def plays_at(actor: str, match: Match) -> bool:
    person = permissions.person_of(actor, match.club)
    if person is None:
        return False
    aliases = aliases_of(match.club)
    return person in {aliases[each] for each in match.people}


def stands_aside(
    actor: str, club: UUID, people: Iterable[UUID], permission: May = May.REFEREE
) -> bool:
    """The same rule for a ruling on these people that is in no one match."""
    person, aliases = permissions.person_of(actor, club), aliases_of(club)
    concerned = {aliases[each] for each in people}
    return person in concerned and bool(_officials(club, permission) - concerned)


def _officials(club: UUID, permission: May) -> set[UUID | None]:
    """None stands for those who are no member, and so sit at no table."""
    staff = role_assignments(club).exclude(role=ClubRole.MEMBER)
    actors = (permissions.actor_of(assignment.account) for assignment in staff)
    return {permissions.person_of(a, club) for a in actors if permissions.may(a, permission, club)}
