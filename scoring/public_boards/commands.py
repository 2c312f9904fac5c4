"""Making a club's boards public, and private again: also after a restore."""

from uuid import UUID

from clubs.access.permissions import May
from clubs.models import Club
from clubs.queries import club_for
from frame.phrases import phrase
from ledger.revocations import Revocable, Values, by_scope, removed
from ledger.store import Answer, CommandContext, Ledger, execute
from scoring.public_boards.models import PublicBoards


def set_boards_public(ctx: CommandContext, club: UUID, public: bool) -> Answer:
    club_for(ctx.actor, club, May.ORGANIZE)

    def decide(ledger: Ledger) -> None:
        if public:
            PublicBoards.objects.get_or_create(club=club)
        else:
            PublicBoards.objects.filter(club=club).delete()

    return execute(ctx, club, ("set_boards_public", public), decide)


def _public() -> dict[str, Values]:
    rows = [(club, "public", True) for club in PublicBoards.objects.values_list("club", flat=True)]
    return by_scope(Club.objects.values_list("id", flat=True), rows)


def _make_private(club: str, newer: Values) -> int:
    return PublicBoards.objects.filter(club=club).delete()[0] if removed(newer) else 0


PUBLIC_BOARDS = Revocable(phrase("Seasons and ratings made private"), _public, _make_private)
