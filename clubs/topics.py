"""A club's topics in the change feed."""

from clubs import models
from ledger.feed.scopes import ACCOUNT
from ledger.feed.topics import CHANGES, SITE, ignore, watch

# Its name, and who may do what in it.
CLUB = "club"
# Its members and their details.
MEMBERS = "members"


def register_topics() -> None:
    watch(models.Club, CLUB, "id")
    watch(models.RoleAssignment, CLUB, "stream")
    watch(models.ClosedClub, CLUB, "stream")
    watch(models.Alias, CLUB, "stream")
    watch(models.Membership, MEMBERS, "stream")
    watch(models.Profile, MEMBERS, "club")
    # No row says where all of a name's uses are. One that is new has none yet.
    watch(models.Person, SITE, on=CHANGES)
    watch(models.Account, ACCOUNT, "id", on=CHANGES, apart_from=("last_login",))
    ignore(models.Invitation)
