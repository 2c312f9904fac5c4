"""One ended hand shown without its match, to a reader who may see no other of its hands."""

from collections.abc import Collection
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.queries import names_of
from gameplay.matches.club_hands import ClubHand
from gameplay.matches.downloads import as_download
from gameplay.matches.fold import standing_alone
from gameplay.matches.headings import Headings
from gameplay.matches.notes import NotesByHand, place_notes, released_notes, with_comments
from gameplay.matches.time_of_play import time_of_play
from gameplay.move_notes.showing import shown_notes
from gameplay.replay.outline import Bookmark, HandLine, Outline
from gameplay.replay.page_data import ReplayPage
from gameplay.rules.record import NO_HEADING, Heading, write_record


class LoneHand(NamedTuple):
    """Its page and its file say nothing but what is here, and the moves."""

    hand: ClubHand
    names: list[str]
    heading: Heading
    notes: NotesByHand

    @classmethod
    def nameless(cls, hand: ClubHand) -> "LoneHand":
        seats = range(1, hand.match.rules.seats + 1)
        return cls(hand, [_("Seat %(number)s") % {"number": n} for n in seats], NO_HEADING, {})

    @classmethod
    def named(cls, hand: ClubHand, releases: Collection[str]) -> "LoneHand":
        heading = Heading(hand.title(Headings()), localdate(time_of_play(hand.match)).isoformat())
        return cls(hand, names_of(hand.match.people), heading, released_notes({hand.id: releases}))

    def page(
        self,
        request: HttpRequest,
        base: str,
        move: int,
        back: str = "",
        back_to: str = "",
        template: str = "replay/alone.html",
    ) -> HttpResponse:
        """`base` is its own address, under which each move and `record/` are served."""
        match, row, recorded = self.hand.match, self.hand.row, self.hand.recorded
        notes = shown_notes(place_notes(recorded, self.notes).by_move)
        fouls = sorted({foul["move"] for foul in row.fouls})
        line = HandLine(row.outcome, row.winner, row.deltas, fouls, noted_moves=list(notes))
        page = ReplayPage(match.rules, self.names, Outline([line]), base, match.by_totals, True)
        context = page.context(request, Bookmark(1, move), recorded.moves, row.fouls, notes) | {
            "title": self.heading.title or match.rules.game.name.say(_),
            "date": self.heading.date,
            "back": back or reverse("home"),
            "back_to": back_to,
            "club": Club.objects.values("invented").get(id=match.club),
        }
        return render(request, template, context)

    def record(self) -> HttpResponse:
        rules = self.hand.match.rules
        events = standing_alone(with_comments(self.hand.recorded, self.notes))
        lines = write_record(rules, self.names, events, self.heading)
        return as_download(
            "".join(lines), "-".join(filter(None, (self.heading.date, rules.game.id)))
        )
