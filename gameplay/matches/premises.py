"""What the forms on a match's pages rest on. Calls, signatures and other tables are in none."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from clubs.queries import names_of
from frame.phrases import phrase
from gameplay.matches import queries
from gameplay.matches.queries import ListedFoul
from gameplay.models import Hand, Match
from ledger.versions import Premise


def of_totals(match: Match, names: Sequence[str]) -> list[Premise]:
    totals = [f"{name} {total:+}" for name, total in zip(names, match.totals, strict=True)]
    return [
        Premise(phrase("Totals"), totals, match.people),
        Premise(phrase("Hands played"), match.hands, match.scored_hands),
    ]


def of_result(match_id: UUID) -> list[Premise]:
    match = queries.match_of(match_id)
    return of_totals(match, names_of(match.people))


def of_tables(matches: Iterable[Match]) -> list[Premise]:
    return [
        Premise(
            phrase(
                "Round %(round)s, table %(table)s", round=each.round or 0, table=each.table or 0
            ),
            _signed(each.totals),
            [each.people, each.hands],
        )
        for each in matches
    ]


def of_players(match_id: UUID) -> list[Premise]:
    people = queries.match_of(match_id).people
    return [Premise(phrase("Players"), names_of(people), people)]


def of_hands(match_id: UUID, only: UUID | None = None) -> list[Premise]:
    """Who sits where, and how each hand ended. A further move in a hand changes neither."""
    hands = enumerate(queries.hands_of(queries.match_of(match_id)), 1)
    return of_players(match_id) + [
        Premise(phrase("Hand %(number)s", number=number), _points(hand), [hand.id, hand.winner])
        for number, hand in hands
        if only in (None, hand.id)
    ]


def of_moves(match_id: UUID, hand_id: UUID) -> list[Premise]:
    """For a referee alone, who sees every move."""
    match = queries.match_of(match_id)
    is_standing = queries.hand_number(match, hand_id)
    moves = queries.standing_hand(match, hand_id).moves if is_standing else []
    return [*of_hands(match_id, hand_id), Premise(phrase("Moves recorded"), len(moves), moves)]


def of_foul(foul: ListedFoul | None) -> list[Premise]:
    if foul is None:
        return []
    if foul.undecided:
        state = phrase("Not penalised")
    else:
        state = phrase("Penalised") if foul.penalised else phrase("Dismissed")
    return [Premise(foul.rule.name, [foul.name, state])]


def of_call(made: datetime | None) -> list[Premise]:
    return [Premise(phrase("Call"), f"{timezone.localtime(made):%H:%M}" if made else "", made)]


def _points(hand: Hand) -> object:
    return phrase("no result yet") if hand.is_open else _signed(hand.deltas)


def _signed(points: Iterable[int]) -> str:
    return " ".join(f"{each:+}" for each in points)
