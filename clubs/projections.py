from uuid import UUID

from clubs import events
from clubs.models import Alias, ClosedClub, Membership, RoleAssignment
from ledger.events import Recorded


def project_club(club: UUID, event: Recorded) -> None:
    match event.fact:
        case events.MemberJoined(person, number):
            Membership.objects.create(stream=club, person_id=person, number=number)
        case events.MemberLeft(person):
            Membership.objects.filter(stream=club, person_id=person).update(active=False)
        case events.MemberRejoined(person):
            Membership.objects.filter(stream=club, person_id=person).update(active=True)
        case events.PeopleMerged(kept, duplicate):
            Alias.objects.create(stream=club, person_id=duplicate, kept=kept)
        case events.MergeUndone(duplicate):
            Alias.objects.filter(stream=club, person_id=duplicate).delete()
        case events.RoleGranted(account, role):
            RoleAssignment.objects.filter(stream=club, account_id=account).delete()
            RoleAssignment.objects.create(stream=club, account_id=account, role=role)
        case events.RoleRevoked(account):
            RoleAssignment.objects.filter(stream=club, account_id=account).delete()
        case events.ClubClosed():
            ClosedClub.objects.create(stream=club)
        case events.ClubReopened():
            ClosedClub.objects.filter(stream=club).delete()
        case events.ClubDeleted():
            # This row outlasts the club's own, and tells a restore that it was deleted.
            ClosedClub.objects.get_or_create(stream=club)
            RoleAssignment.objects.filter(stream=club).delete()
