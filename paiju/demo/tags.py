"""The demo's tour, on the front page."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from gameplay.hand_collections.models import Collection
from gameplay.matches.queries import fouls_of_tournament
from gameplay.models import Match
from gameplay.practice.switch import practice_games
from paiju.demo.club import demo_club
from paiju.demo.festival import CREATE_FESTIVAL
from paiju.demo.night import BEGIN_NIGHT
from paiju.demo.reviews import cup_final
from paiju.demo.tournaments import CREATE_CUP, CREATE_OPEN
from scoring.seasons.models import Season
from tournaments.models import Tournament
from tournaments.nights.models import Night

register = template.Library()


class TourStep(NamedTuple):
    title: str
    about: str
    url: str
    is_for_staff: bool = False


@register.inclusion_tag("demo/tour.html", takes_context=True)
def demo_tour(context: template.Context) -> dict[str, Any]:
    club = demo_club()
    return {"steps": list(_steps(club)) if club else [], "user": context["user"]}


def _steps(club: UUID) -> Iterator[TourStep]:
    """Whoever tries the demo may have removed any of these."""
    for game in practice_games()[:1]:
        about = _("Take a seat against bots, ask for a hint, and have the coach review your hand.")
        yield TourStep(_("Practice"), about, reverse("practice", args=[game.id]))
    festival = CREATE_FESTIVAL.stream_id("tournament")
    if Tournament.objects.filter(stream=festival, public=True).exists():
        about = _("A town's festival: its timetable, announcements and winners.")
        yield TourStep(_("The event"), about, reverse("event", args=[festival]))
        about = _("What the code on a player's card opens: seats, results and a certificate.")
        yield TourStep(_("My day"), about, reverse("my_day", args=[festival, 1]))
        about = _("The podium, as the hall saw it.")
        yield TourStep(_("Big screen"), about, reverse("projector", args=[festival]))
        about = _("The winners, to save and send to a chat group.")
        yield TourStep(
            _("The podium as a picture"), about, reverse("share_podium", args=[festival])
        )
    cup = CREATE_CUP.stream_id("tournament")
    if corrected := Match.objects.filter(tournament=cup, round=1, table=2).first():
        about = _("A finished cup, from its first tables to the winner.")
        yield TourStep(_("A bracket"), about, reverse("bracket", args=[cup]))
        for foul in fouls_of_tournament(cup)[:1]:
            about = _("The replay stops at the move that the engine caught, and gives the rule.")
            place = [foul.match.stream, foul.hand_number, foul.move]
            yield TourStep(_("A foul"), about, reverse("replay", args=place))
        about = _("Points were copied wrongly. The history keeps what they were, and why.")
        yield TourStep(_("A correction"), about, reverse("history", args=[corrected.stream]), True)
    if (final := cup_final()) and final.hands:
        about = _("At each decision: what was best, and why. Or try it yourself first.")
        replay = reverse("replay", args=[final.stream, 1, 1])
        yield TourStep(_("The coach"), about, f"{replay}?coach=1")
    if (
        collection := Collection.objects.filter(club=club, published=True)
        .order_by("created")
        .first()
    ):
        about = _("Hands with notes on their moves, as one page to read or print.")
        yield TourStep(
            _("A collection of hands"), about, reverse("collection", args=[collection.id])
        )
    if night := Night.objects.filter(id=BEGIN_NIGHT.stream_id("night")).first():
        about = _("Nine came, and a guest was late. See their ranking, then begin your own.")
        yield TourStep(_("Club night"), about, reverse("night", args=[night.id]), True)
    if season := Season.objects.filter(club=club).order_by("first_day").first():
        about = _("Seven club evenings, with a leaderboard and each player's rating.")
        yield TourStep(_("A rated season"), about, reverse("season", args=[season.id]), True)
    under_way = Match.objects.filter(
        tournament=CREATE_OPEN.stream_id("tournament"), confirmed=False
    )
    if table := under_way.order_by("round", "table").first():
        about = _("Take over a hand in progress, as a scorer with a phone.")
        yield TourStep(_("Keep score"), about, reverse("pad", args=[table.stream]), True)
