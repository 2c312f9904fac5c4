"""For `verify` and archives: work out each draw and cut again from the results behind it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.events import MatchOpened
from ledger import store
from ledger.events import Fact, Recorded
from ledger.models import StoredEvent
from ledger.progress import quietly
from ledger.verification import Finding, is_intact
from tournaments.domain import events, revisions
from tournaments.domain.fold import apply_event, fold_tournament
from tournaments.domain.state import TournamentState
from tournaments.draws import drawing
from tournaments.formats.registry import format_of
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.cuts import shortlist
from tournaments.ranking.pairing import check_seeds, plan_draw, seatings_for
from tournaments.rounds import changes_by_hand
from tournaments.rounds.past_results import PastResults, no_result, with_results

# The rules trust the ledger, and forged events fail them in these ways.
IMPOSSIBLE = (Refused, LookupError, ValueError, TypeError, ArithmeticError, AssertionError)

Decision = events.RoundsDrawn | events.CutMade


class Damaged(Exception):
    """Stops the checks of one stream, at the event that failed."""

    def __init__(self, seq: int, cause: Phrase) -> None:
        self.seq, self.cause = seq, cause


def impossible_events() -> Phrase:
    return phrase("the events are not ones that Paiju could have recorded.")


def audit_tournament(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    yield from _audit_matches(stream, recorded)
    past = PastResults(recorded)
    try:
        for match in past.heads:
            past.add_match(match, list(store.read(match)))
    except Refused as newer:
        findings = [Finding(stream, 1, newer.cause, damage=False)]
    except IMPOSSIBLE:
        findings = [Finding(stream, 1, impossible_events())]
    else:
        findings = list(DrawAudit(stream, past, _opening_of).findings(recorded))
    # A match's broken chain has been named already, and says nothing about a draw.
    if all(each.is_remark for each in findings) or all(map(is_intact, past.heads)):
        yield from findings


def _opening_of(match: UUID) -> Fact | None:
    with suppress(StoredEvent.DoesNotExist):
        return store.read_one(match, 1).fact
    return None


def _audit_matches(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    for event in recorded:
        match event.fact:
            case events.RoundPublished(matches=matches):
                for match in set(matches) - store.heads_of(matches).keys():
                    yield Finding(str(match), 1, phrase("the event is missing."))
            case events.TournamentFinished(heads):
                for match, head in heads.items():
                    if not StoredEvent.objects.filter(stream=match, hash=head).exists():
                        cause = phrase(
                            "match %(match)s is not the one that it sealed.", match=match
                        )
                        yield Finding(stream, event.seq, cause)


class DrawAudit:
    """Goes through a tournament's events once, and stops at the first that can't be true."""

    def __init__(
        self, stream: str, past: PastResults, opening_of: Callable[[UUID], Fact | None]
    ) -> None:
        self._stream, self._past, self._opening_of = stream, past, opening_of
        self._state = fold_tournament(UUID(stream), (), no_result)
        # The latest that any draw or cut has gone by: the rules, and each match's event.
        self._revision = 1
        self._seen: dict[UUID, int] = {}

    def findings(self, recorded: Sequence[Recorded]) -> Iterator[Finding]:
        for event in recorded:
            try:
                yield from self._check(event)
                apply_event(self._state, event, no_result)
            except Damaged as damaged:
                yield Finding(self._stream, damaged.seq, damaged.cause)
                return
            except IMPOSSIBLE:
                yield Finding(self._stream, event.seq, impossible_events())
                return
        yield from self._undealt_matches()

    def _undealt_matches(self) -> Iterator[Finding]:
        """A match that does not say that it is online would have none of its deals repeated."""
        state = self._state
        online = {n for n, stage in enumerate(state.regulations.stages) if stage.online}
        for result in (r for each in state.rounds if each.stage in online for r in each.results):
            opened = self._opening_of(result.match)
            if isinstance(opened, MatchOpened) and not opened.online:
                cause = phrase("its stage is online, but the match has no proof of its deals.")
                yield Finding(str(result.match), 1, cause)

    def _check(self, event: Recorded) -> Iterator[Finding]:
        fact, seq = event.fact, event.seq
        if not isinstance(fact, Decision):
            remarks = changes_by_hand.after_draw(self._state, fact)
        elif fact.rules_revision > revisions.REVISION:
            cause = phrase("it was decided by a newer Paiju's rules, and was not checked.")
            yield Finding(self._stream, seq, cause, damage=False)
            return
        elif isinstance(fact, events.CutMade):
            remarks = self._check_cut(seq, fact)
        else:
            remarks = self._check_draw(seq, fact)
            if fact.revision != drawing.REVISION:
                cause = phrase("the draw was made by another revision, and was not repeated.")
                yield Finding(self._stream, seq, cause, damage=False)
        for remark in remarks:
            yield Finding(self._stream, seq, remark, damage=False, is_remark=True)

    def _check_draw(self, seq: int, drawn: events.RoundsDrawn) -> Iterator[Phrase]:
        state = self._state_behind(seq, drawn)
        check_seeds(state, drawn.seeds)
        plan = plan_draw(state, drawn.seed, drawn.rating_order, drawn.seeds)
        if plan.uses_results and state.still_out:
            raise _other_results(seq)
        found = (drawn.number, drawn.stage, drawn.lots, drawn.layout, bool(drawn.rating_order))
        by_rating = format_of(state).draws_by_rating()
        if found != (state.next_round, state.stage_number, plan.lots, plan.layout, by_rating):
            cause = phrase(
                "the draw of round %(round)s does not have the players, in the order, "
                "that the entries and results of that moment give.",
                round=drawn.number,
            )
            raise Damaged(seq, cause)
        is_repeatable = drawn.revision == drawing.REVISION
        if is_repeatable and seatings_for(state, plan, quietly) != drawn.rounds:
            raise Damaged(seq, phrase("the draw does not follow from its seed."))
        yield from changes_by_hand.in_draw(state, drawn)
        yield from self._corrections(state, drawn, drawn.number)

    def _check_cut(self, seq: int, cut: events.CutMade) -> Iterator[Phrase]:
        state = self._state_behind(seq, cut)
        if state.still_out:
            raise _other_results(seq)
        listed, chosen = shortlist(state, cut.stage), set(cut.qualifiers)
        eligible = [row.entrant.number for row in listed.table]
        in_order = [entry for entry in eligible if entry in chosen]
        if (
            (cut.eligible, cut.due, cut.qualifiers) != (eligible, listed.due, in_order)
            or len(chosen) != listed.places
            or not (listed.allows(chosen) or cut.reason)
        ):
            cause = phrase(
                "the cut for the %(stage)s is not the one that the results of that moment give.",
                stage=stage_name(state.regulations, cut.stage),
            )
            raise Damaged(seq, cause)
        yield from changes_by_hand.in_cut(state, cut, listed)
        yield from self._corrections(state, cut, None)

    def _state_behind(self, seq: int, decision: Decision) -> TournamentState:
        """No decision can go back to older rules, or to an older result, than one before it."""
        past = self._past.at(decision.rests_on)
        is_older = any(each.seq < self._seen.get(match, 0) for match, each in past.items())
        if is_older or len(past) != len(decision.rests_on):
            raise _other_results(seq)
        if decision.rules_revision < self._revision:
            raise Damaged(seq, impossible_events())
        self._revision = decision.rules_revision
        self._seen |= {match: each.seq for match, each in past.items()}
        return replace(with_results(self._state, past), revision=decision.rules_revision)

    def _corrections(
        self, state: TournamentState, decision: Decision, number: int | None
    ) -> Iterator[Phrase]:
        past = self._past.at(decision.rests_on)
        corrected = [
            phrase("round %(round)s, table %(table)s", round=each.number, table=table.number)
            for each in state.rounds
            for table, result in each.tables
            if result.match in past and past[result.match].is_corrected
        ]
        if corrected:
            yield phrase(
                "%(where)s went by results that were corrected afterwards: %(tables)s.",
                where=changes_by_hand.named(state, decision.stage, number),
                tables=corrected,
            )


def _other_results(seq: int) -> Damaged:
    return Damaged(seq, phrase("it does not rest on the confirmed results of that moment."))
