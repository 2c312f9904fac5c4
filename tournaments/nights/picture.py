"""The evening's ranking as a picture. It has no QR code, since only the club may read a night."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.models import Club
from frame.numbers import signed
from frame.sharing.canvas import Picture
from frame.sharing.ranking import Ranking, Row, ranking_pictures
from frame.sharing.sheet import Letterhead
from tournaments.nights.queries import Evening


def pictures_of(club: Club, evening: Evening) -> list[Picture]:
    came = _("%(count)s came") % {"count": len(evening.people)}
    notes = [date_format(evening.day), f"{evening.game.name.say(_)} · {came}"]
    rows = [
        Row(rank, person.name, [signed(tally.hand_points), str(tally.matches)])
        for rank, person, tally in evening.ranking
    ]
    headings = [_("Name"), _("Hand points"), _("Matches played")]
    ranking = Ranking(_("The evening's ranking"), headings, rows, not evening.night.ended)
    return ranking_pictures(Letterhead(club.name, notes, invented=club.invented), ranking)
