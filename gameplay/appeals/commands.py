"""Written appeals against one hand, and the chief referee's ruling."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.queries import names_of
from frame.phrases import Who, phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay import events
from gameplay.appeals.models import Appeal
from gameplay.matches import queries
from gameplay.matches.commands import on_match
from gameplay.matches.competition import competition_of, require_running
from gameplay.matches.event_queries import is_correction
from gameplay.matches.viewer import Action
from gameplay.models import Match
from ledger import store
from ledger.models import Note
from ledger.notes import keep_reason, words_of
from ledger.store import Answer, CommandContext, Ledger

LONGEST_APPEAL = 2000
MOST_APPEALS = 50


class ListedAppeal(NamedTuple):
    match: Match
    number: int
    time: datetime
    hand: UUID
    # None once the hand is void.
    hand_number: int | None
    name: str
    text: str
    upheld: bool | None
    reason: str
    awaits_correction: bool


def listed(appeals: QuerySet[Appeal], matches: Sequence[Match]) -> list[ListedAppeal]:
    """Those of the appeals that belong to `matches`, oldest first."""
    by_id = {match.stream: match for match in matches}
    rows = [appeal for appeal in appeals.order_by("time") if appeal.stream in by_id]
    words = words_of(note for appeal in rows for note in (appeal.text, appeal.reason))
    return [
        ListedAppeal(
            match=by_id[appeal.stream],
            number=appeal.seq,
            time=appeal.time,
            hand=appeal.hand,
            hand_number=queries.hand_number(by_id[appeal.stream], appeal.hand),
            name=names_of([appeal.person])[0],
            text=words[appeal.text],
            upheld=appeal.upheld,
            reason=words[appeal.reason],
            awaits_correction=appeal.awaits_correction,
        )
        for appeal in rows
    ]


def appeals_in(match: Match) -> list[ListedAppeal]:
    return listed(Appeal.objects.filter(stream=match.stream), [match])


def open_appeals(matches: QuerySet[Match]) -> QuerySet[Appeal]:
    unsettled = Q(upheld=None) | Q(awaits_correction=True)
    return Appeal.objects.filter(unsettled, stream__in=matches.values("stream"))


def deadline_for(match: Match, hand_id: UUID) -> datetime | None:
    """The time runs from when the hand, as it now stands, became part of a confirmed result."""
    since, confirmed = None, False
    for event in store.read(match.stream):
        match event.fact:
            case events.MatchConfirmed():
                since, confirmed = since or event.time, True
            case events.MatchReopened():
                confirmed = False
            case events.HandJudged(hand) if hand == hand_id:
                since = event.time if confirmed else None
            case events.SeatsMended():
                since = event.time if confirmed else None
    return since and since + timedelta(minutes=competition_of(match).appeal_minutes)


def local_time(deadline: datetime) -> str:
    return f"{timezone.localtime(deadline):%Y-%m-%d %H:%M}"


def file_appeal(ctx: CommandContext, match_id: UUID, hand_id: UUID, seat: int, text: str) -> Answer:
    def decide(ledger: Ledger, match: Match) -> Answer:
        require_running(match)
        get_object_or_404(queries.hands_of(match), id=hand_id)
        _check_appellant(match, hand_id, seat)
        _check_time(match, hand_id)
        if not text.strip():
            raise Refused("no_text", phrase("Write what the appeal is about."))
        note = Note.objects.create(text=clean_line(text, LONGEST_APPEAL))
        ledger.append(match_id, events.AppealFiled(hand_id, seat, note.id))
        return {"appeal": ledger.length(match_id)}

    return on_match(ctx, match_id, ("appeal", hand_id, seat, text), decide)


def rule_on_appeal(
    ctx: CommandContext,
    match_id: UUID,
    number: int,
    upheld: bool,
    reason: str,
    needs_correction: bool = True,
) -> Answer:
    """An upheld appeal stays open until its hand is corrected, or is ruled to need no change."""

    def decide(ledger: Ledger, match: Match) -> None:
        appeal = get_object_or_404(Appeal, stream=match_id, seq=number)
        awaits = upheld and needs_correction
        if appeal.upheld is not None and (awaits or not appeal.awaits_correction):
            raise Refused("ruled", phrase("That appeal has already been ruled on."))
        since = (event.fact for event in store.read(match_id, number))
        is_corrected = any(
            is_correction(fact) and getattr(fact, "hand", appeal.hand) == appeal.hand
            for fact in since
        )
        note = keep_reason(reason, required=True)
        ruling = events.AppealRuled(number, upheld, note, awaits and not is_corrected)
        ledger.append(match_id, ruling)

    request = ("rule_on_appeal", number, upheld, reason, needs_correction)
    return on_match(ctx, match_id, request, decide, Action.RULE_ON_APPEAL)


def _check_appellant(match: Match, hand_id: UUID, seat: int) -> None:
    if not 0 <= seat < len(match.seats):
        raise Refused("bad_seat", phrase("Choose one of the players at this table."))
    filed = Appeal.objects.filter(stream=match.stream)
    if filed.filter(hand=hand_id, person=match.people[seat], upheld=None).exists():
        cause = phrase("%(seat)s already has an open appeal against this hand.", seat=Who(seat))
        raise Refused("appealed", cause)
    if filed.count() >= MOST_APPEALS:
        cause = phrase("A match can have at most %(limit)s appeals.", limit=MOST_APPEALS)
        raise Refused("too_many_appeals", cause)


def _check_time(match: Match, hand_id: UUID) -> None:
    deadline = deadline_for(match, hand_id)
    if deadline and timezone.now() > deadline:
        cause = phrase(
            "Too late: appeals against this hand closed at %(deadline)s.",
            deadline=local_time(deadline),
        )
        raise Refused("late_appeal", cause)
