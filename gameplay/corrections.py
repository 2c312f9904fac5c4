"""Correcting a hand's points in one step, even in a match that is confirmed."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404

from gameplay import events, queries
from gameplay.commands import on_match
from gameplay.fold import RecordedHand
from gameplay.hosts import host_of, tournament_finished
from gameplay.models import Match
from gameplay.recording import verdict_on
from gameplay.rules.entered import EnteredHand
from gameplay.rules.events import read_event
from ledger.notes import keep_reason
from ledger.store import Answer, Call, Ledger


def correct_points(
    call: Call, match_id: UUID, hand_id: UUID, result: Mapping[str, Any], reason: str
) -> Answer:
    """The hand keeps its place, and is from now on known by these points alone."""

    def decide(ledger: Ledger, match: Match) -> None:
        get_object_or_404(queries.hands_of(match), id=hand_id)
        if host_of(match).finished:
            raise tournament_finished()
        move = read_event(match.rules, {**result, "type": "result"})
        verdict = verdict_on(
            match.rules, RecordedHand(hand_id, [move]), EnteredHand(match.rules, move)
        )
        ledger.append(
            match_id,
            events.HandReplaced(hand_id, move, keep_reason(reason, required=True)),
            verdict,
        )

    return on_match(call, match_id, ("correct", hand_id, result, reason), decide)
