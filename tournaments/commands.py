"""What an organizer can do to a tournament."""

from collections.abc import Callable, Sequence
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs import access
from clubs.access import May
from clubs.models import LONGEST_TITLE
from clubs.queries import members_of
from frame.phrases import phrase
from frame.refusals import Refused
from frame.texts import clean_line
from gameplay.events import MatchCancelled, MatchOpened, Seat
from gameplay.models import Match
from ledger.notes import keep_reason
from ledger.store import Answer, Call, Conflict, Ledger, execute, stale
from tournaments import events, queries
from tournaments.draws import round as lots
from tournaments.events import Regulations
from tournaments.models import Title, Tournament

MOST_ENTRIES = 4096
MOST_ROUNDS = 100
LONGEST_SEED = 100

_Decide = Callable[[Ledger, Tournament], Answer | None]


def create_tournament(
    call: Call, club: UUID, title: str, regulations: Regulations, public: bool = False
) -> Answer:
    access.require(call.actor, May.ORGANIZE, club)
    title = clean_line(title, LONGEST_TITLE)
    stream = call.stream_id("tournament")

    def decide(ledger: Ledger) -> Answer:
        Title.objects.create(id=stream, text=title)
        ledger.append(stream, events.TournamentCreated(club, regulations, public))
        return {"id": stream}

    return execute(call, stream, ("create", club, title, regulations, public), decide)


def amend_tournament(
    call: Call, stream: UUID, title: str, regulations: Regulations, public: bool
) -> Answer:
    def decide(ledger: Ledger, tournament: Tournament) -> None:
        if regulations != tournament.regulations and queries.rounds_of(stream).exists():
            cause = phrase("The regulations can't change once a round is drawn.")
            raise Refused("under_way", cause)
        Title.objects.filter(id=stream).update(text=clean_line(title, LONGEST_TITLE))
        if (regulations, public) != (tournament.regulations, tournament.public):
            ledger.append(stream, events.TournamentAmended(regulations, public))

    return _on_tournament(call, stream, ("amend", title, regulations, public), decide)


def enter_players(call: Call, stream: UUID, people: Sequence[UUID]) -> Answer:
    """Anyone who is already entered stays as they are."""

    def decide(ledger: Ledger, tournament: Tournament) -> Answer:
        if not people:
            raise Refused("nobody", phrase("Choose at least one member."))
        members = set(members_of(tournament.club).values_list("person_id", flat=True))
        if not members.issuperset(people):
            raise Refused("not_a_member", phrase("Only the club's members can be entered."))
        entries = {entry.person_id: entry for entry in queries.entries_of(stream)}
        count, facts = len(entries), []
        for person in dict.fromkeys(people):
            if person not in entries:
                count += 1
                facts.append(events.PlayerEntered(uuid4(), person, count))
            elif entries[person].withdrawn:
                facts.append(
                    events.PlayerEntered(entries[person].id, person, entries[person].number)
                )
        if count > MOST_ENTRIES:
            cause = phrase("A tournament takes at most %(limit)s players.", limit=MOST_ENTRIES)
            raise Refused("too_many_entries", cause)
        ledger.append(stream, *facts)
        return {"entries": [fact.entry for fact in facts]}

    return _while_running(call, stream, ("enter", people), decide)


def withdraw_player(call: Call, stream: UUID, entry: UUID) -> Answer:
    """Rounds that are drawn stay as they are."""

    def decide(ledger: Ledger, tournament: Tournament) -> None:
        if not get_object_or_404(queries.entries_of(stream), id=entry).withdrawn:
            ledger.append(stream, events.PlayerWithdrawn(entry))

    return _while_running(call, stream, ("withdraw", entry), decide)


def draw_round(call: Call, stream: UUID, number: int, seed: str) -> Answer:
    """Naming the round makes a second click, even from another laptop, draw nothing."""

    def decide(ledger: Ledger, tournament: Tournament) -> Answer:
        earlier = [
            lots.Round([table["entries"] for table in past.tables], past.byes)
            for past in queries.rounds_of(stream)
        ]
        _check_round(number, len(earlier) + 1, ledger.length(stream))
        lot = clean_line(seed, LONGEST_SEED)
        entries = {str(e.id): e for e in queries.entries_of(stream).filter(withdrawn=False)}
        rules, allowed = tournament.regulations, list(tournament.game.seats)
        drawn = lots.draw_round(list(entries), rules.table_size, allowed, earlier, lot)
        if not drawn.tables:
            cause = phrase("Enter at least %(count)s players first.", count=min(allowed))
            raise Refused("too_few_players", cause)
        tables = []
        for table, seated in enumerate(drawn.tables, 1):
            opened = MatchOpened(
                club=tournament.club,
                tournament=stream,
                round=number,
                table=table,
                played_at=timezone.now(),
                game=rules.game,
                options=rules.options,
                seats=[Seat(entries[each].person_id, rated=True) for each in seated],
                planned_hands=rules.hands,
            )
            match = ledger.new_stream()
            ledger.append(match, opened)
            tables.append(events.DrawnTable(match, [*map(UUID, seated)]))
        fact = events.RoundDrawn(
            number=number,
            method=lots.METHOD,
            revision=lots.REVISION,
            seed=lot,
            entries=[*map(UUID, entries)],
            table_size=rules.table_size,
            allowed_sizes=allowed,
            rests_on={},
            tables=tables,
            byes=[*map(UUID, drawn.byes)],
            repeats=lots.repeats_in(drawn, earlier),
        )
        ledger.append(stream, fact)
        return {"matches": [table.match for table in tables]}

    return _while_running(call, stream, ("draw", number, seed), decide)


def cancel_round(call: Call, stream: UUID, number: int) -> Answer:
    """Take back the last round, while none of its tables has a hand."""
    matches = Match.objects.filter(tournament=stream, round=number)
    locked = _ids(matches)

    def decide(ledger: Ledger, tournament: Tournament) -> None:
        if not number or number != queries.rounds_of(stream).count():
            raise Refused("not_last_round", phrase("Only the last round can be taken back."))
        _check_locked(ledger, stream, matches, locked)
        if begun := list(
            matches.filter(hands__gt=0).order_by("table").values_list("table", flat=True)
        ):
            cause = phrase("Table %(tables)s has recorded hands. Void them first.", tables=begun)
            raise Refused("round_begun", cause)
        for match in locked:
            ledger.append(match, MatchCancelled())
        ledger.append(stream, events.RoundCancelled(number))

    return _while_running(call, stream, ("cancel", number), decide, locked)


def finish_tournament(call: Call, stream: UUID) -> Answer:
    matches = Match.objects.filter(tournament=stream)
    locked = _ids(matches)

    def decide(ledger: Ledger, tournament: Tournament) -> Answer:
        _check_locked(ledger, stream, matches, locked)
        if not locked:
            raise Refused("no_rounds", phrase("No round has been played."))
        if waiting := list(matches.filter(confirmed=False).order_by("round", "table")):
            cause = phrase(
                "%(count)s matches are not confirmed yet, first round %(round)s, table %(table)s.",
                count=len(waiting),
                round=waiting[0].round,
                table=waiting[0].table,
            )
            raise Refused("unconfirmed", cause)
        ledger.append(stream, events.TournamentFinished({m: ledger.head(m) for m in locked}))
        return {"fingerprint": ledger.head(stream)}

    return _while_running(call, stream, "finish", decide, locked)


def reopen_tournament(call: Call, stream: UUID, reason: str) -> Answer:
    def decide(ledger: Ledger, tournament: Tournament) -> None:
        if not tournament.fingerprint:
            raise Refused("not_finished", phrase("The tournament is not finished."))
        ledger.append(stream, events.TournamentReopened(keep_reason(reason, required=True)))

    return _on_tournament(call, stream, ("reopen", reason), decide)


def _check_round(number: int, due: int, length: int) -> None:
    if number != due:
        cause = phrase(
            "The next round to draw is round %(due)s, not %(number)s.", due=due, number=number
        )
        raise Conflict("wrong_round", cause, length)
    if number > MOST_ROUNDS:
        cause = phrase("A tournament has at most %(limit)s rounds.", limit=MOST_ROUNDS)
        raise Refused("too_many_rounds", cause)


def _ids(matches: QuerySet[Match]) -> list[UUID]:
    return sorted(matches.values_list("stream", flat=True))


def _check_locked(ledger: Ledger, stream: UUID, matches: QuerySet[Match], ids: list[UUID]) -> None:
    """The matches were listed before they were locked, so a draw may have come between."""
    if _ids(matches) != ids:
        raise stale(ledger.length(stream))


def _while_running(
    call: Call, stream: UUID, request: object, decide: _Decide, also: Sequence[UUID] = ()
) -> Answer:
    def unless_finished(ledger: Ledger, tournament: Tournament) -> Answer | None:
        if tournament.fingerprint:
            raise Refused("finished", phrase("The tournament is finished. Reopen it first."))
        return decide(ledger, tournament)

    return _on_tournament(call, stream, request, unless_finished, also)


def _on_tournament(
    call: Call, stream: UUID, request: object, decide: _Decide, also: Sequence[UUID] = ()
) -> Answer:
    queries.tournament_for(call.actor, stream, May.ORGANIZE)
    return execute(
        call,
        stream,
        request,
        lambda ledger: decide(ledger, Tournament.objects.get(stream=stream)),
        also,
    )
