"""What every picture of a tournament says about it."""

from django.template.loader import render_to_string

from clubs.models import Club
from frame.sharing.sheet import Image, Letterhead
from tournaments.models import Tournament
from tournaments.paperwork.queries import place_of
from tournaments.publicity.pictures import pictures_of
from tournaments.results.queries import days_of


def letterhead_of(tournament: Tournament, link: str) -> Letterhead:
    """Its notes are the dates, and the venue if there is one."""
    days = render_to_string("results/days.html", {"days": days_of(tournament)}).strip()
    logo, place = pictures_of(tournament.stream).get("logo"), place_of(tournament.stream)
    return Letterhead(
        tournament.title.text,
        [days, place] if place else [days],
        Image(*logo) if logo else None,
        link,
        Club.objects.get(id=tournament.club).invented,
    )
