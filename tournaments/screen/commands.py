"""Steering the screen."""

from uuid import UUID

from clubs.access.permissions import May
from frame.phrases import Phrase, phrase
from frame.refusals import Refused, require_within
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments import current
from tournaments.publicity.announcements import add_announcement
from tournaments.queries import tournament_for
from tournaments.screen.models import AUTOMATIC, Steering
from tournaments.screen.screen import PODIUMS, SLIDES, Screen


def steer_screen(
    ctx: CommandContext,
    stream: UUID,
    slide: str,
    table: int | None = None,
    announcement: UUID | None = None,
    text: str = "",
    revealed: int | None = None,
) -> Answer:
    """It names the whole of what is to be shown, so a repeat reveals no further place.

    For the slide "announcement", `text` posts a new one. What a slide does not use is dropped.
    """
    tournament_for(ctx.actor, stream, May.ORGANIZE)
    snapshot = current.snapshot_of(stream)

    def decide(ledger: Ledger) -> None:
        steering = Steering(tournament=stream, slide=slide, choice=Steering.of(stream).choice + 1)
        screen = Screen(snapshot, steering)
        if slide == "table":
            steering.table = table
        if slide == "announcement":
            steering.announcement = add_announcement(stream, text) if text else announcement
        if slide != AUTOMATIC and not screen.offers(slide):
            raise Refused("nothing_to_show", _why_not(slide, table))
        if slide == "announcement" and screen.announcement:
            steering.announcement = screen.announcement.id
        if slide in PODIUMS:
            most = len(screen.steps(slide))
            require_within("bad_revealed", phrase("Places revealed"), revealed, 0, most)
            steering.revealed = revealed or 0
        steering.save()

    return execute(ctx, stream, ("steer", slide, table, announcement, text, revealed), decide)


def _why_not(slide: str, table: int | None) -> Phrase:
    if slide == "table" and table is None:
        return phrase("Give the number of the table to feature.")
    if slide == "table":
        return phrase("This round has no table %(number)s.", number=table)
    if slide == "announcement":
        return phrase("Type an announcement, or choose one that is still posted.")
    if slide in PODIUMS:
        return phrase("A podium needs ranks, and waits until the last round is confirmed.")
    return phrase("“%(slide)s” has nothing to show yet.", slide=SLIDES[slide].name)
