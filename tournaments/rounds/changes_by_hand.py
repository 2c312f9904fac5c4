"""For the proof: in words, what the organizer decided that no seed and no result accounts for.

Each is given the state before its event. Players go by number, since names are outside the ledger.
"""

from collections.abc import Iterator, Sequence

from frame.phrases import Phrase, phrase
from ledger.events import Fact
from tournaments.domain import events
from tournaments.domain.events import Seating
from tournaments.domain.state import TournamentState
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.cuts import Shortlist, cut_name, shortlist_from
from tournaments.ranking.standings import stage_tables


def in_draw(state: TournamentState, drawn: events.RoundsDrawn) -> Iterator[Phrase]:
    if state.drafts:
        yield phrase("Round %(round)s was drawn again, in place of a draft.", round=drawn.number)
    if drawn.seeds:
        yield phrase(
            "Round %(round)s was seeded by hand, in this order: %(players)s.",
            round=drawn.number,
            players=numbers(drawn.seeds),
        )
    if drawn.rating_order:
        yield phrase(
            "Round %(round)s was seeded by the club's ratings. That order is taken as recorded.",
            round=drawn.number,
        )


def in_cut(state: TournamentState, cut: events.CutMade, listed: Shortlist) -> Iterator[Phrase]:
    stage, chosen = stage_name(state.regulations, cut.stage), set(cut.qualifiers)
    everybody = shortlist_from(state, cut.stage, stage_tables(state)[cut.stage - 1], lambda _: True)
    if absent := [entry for entry in everybody.due if entry not in cut.eligible]:
        yield phrase(
            "The cut for the %(stage)s passed over those who could not play on: %(players)s.",
            stage=stage,
            players=numbers(absent),
        )
    if not listed.allows(chosen):
        yield phrase(
            "The cut for the %(stage)s went against the standings. "
            "Sent on by hand: %(gained)s. Left out by hand: %(lost)s.",
            stage=stage,
            gained=numbers([e for e in cut.qualifiers if e not in listed.due or e in listed.tied]),
            lost=numbers([entry for entry in listed.due if entry not in chosen]),
        )
    elif listed.tied:
        yield phrase(
            "The cut for the %(stage)s had a tie between %(tied)s. Chosen by hand: %(players)s.",
            stage=stage,
            tied=numbers(listed.tied),
            players=numbers([entry for entry in listed.tied if entry in chosen]),
        )


def after_draw(state: TournamentState, fact: Fact) -> Iterator[Phrase]:
    match fact:
        case events.DraftChanged(seating, number):
            draft = state.drafts[number - state.next_round if number else 0]
            yield phrase(
                "The draft of round %(round)s was rearranged by hand. Moved: %(players)s.",
                round=draft.number,
                players=numbers(_moved(draft.seating, seating)),
            )
        case events.TableReseated(number, table, entries) | events.TableAdded(
            number, events.DrawnTable(table, entries)
        ):
            before = {each.number: each.entries for each in state.rounds[number - 1].seating.tables}
            yield phrase(
                "Round %(round)s, table %(table)s was seated by hand after it was published. "
                "Before: %(before)s. After: %(after)s.",
                round=number,
                table=table,
                before=numbers(before.get(table, [])),
                after=numbers(entries if fact.match else []),
            )
        case events.LinkReplaced(entry):
            yield phrase(
                "The organizer replaced the online link of %(players)s.", players=numbers([entry])
            )
        case events.CutUpheld(stage, number, due):
            recorded = (state.rounds[number - 1] if number else state.cuts[stage]).due
            yield phrase(
                "%(where)s was left standing after a correction. "
                "Now due a place: %(gained)s. No longer due one: %(lost)s.",
                where=named(state, stage, number),
                gained=numbers(sorted({*due} - {*recorded})),
                lost=numbers(sorted({*recorded} - {*due})),
            )


def named(state: TournamentState, stage: int, number: int | None) -> Phrase:
    """A round, or else the cut that begins the stage."""
    if number:
        return phrase("Round %(number)s", number=number)
    return cut_name(state, stage)


def numbers(entries: Sequence[int]) -> Phrase:
    if not entries:
        return phrase("nobody")
    return phrase("no. %(numbers)s", numbers=list(entries))


def _moved(old: Seating, new: Seating) -> list[int]:
    def seats(seating: Seating) -> set[tuple[int, int, int]]:
        seated = ((e, t.number, at) for t in seating.tables for at, e in enumerate(t.entries))
        return {*seated, *((entry, 0, 0) for entry in seating.byes)}

    return sorted({entry for entry, _, _ in seats(old) ^ seats(new)})
