from uuid import UUID

from msgspec import to_builtins
from msgspec.structs import asdict

from ledger.events import Recorded
from ledger.notes import words_of
from tournaments.domain import events
from tournaments.models import Applicant, Cut, Entry, Penalty, Round, Ruling, Substitute, Tournament


def project_tournament(stream: UUID, event: Recorded) -> None:
    row = Tournament.objects.filter(stream=stream)
    match event.fact:
        case events.TournamentCreated(club, regulations, public):
            Tournament.objects.create(
                stream=stream,
                title_id=stream,
                club=club,
                created=event.time,
                stored_regulations=to_builtins(regulations),
                public=public,
            )
        case events.TournamentAmended(regulations, public):
            row.update(stored_regulations=to_builtins(regulations), public=public)
        case events.PosterMade(address, note):
            row.update(poster_address=address or words_of([note])[note], poster_made=event.time)
        case events.TournamentFinished(rules_revision=revision):
            row.update(fingerprint=event.hash, sealed_revision=revision)
        case events.TournamentRemoved():
            row.update(removed=True)
        case events.TournamentReopened():
            row.update(fingerprint="")


def project_entries(stream: UUID, event: Recorded) -> None:
    entries, applicants = (
        Entry.objects.filter(stream=stream),
        Applicant.objects.filter(stream=stream),
    )
    match event.fact:
        case events.SignedUp(person, unit, contact):
            Applicant.objects.create(
                stream=stream, person_id=person, seq=event.seq, unit=unit, contact=contact
            )
        case events.SignUpDeclined(person):
            applicants.filter(person_id=person).update(state="declined")
        case events.SignUpRestored(person):
            applicants.filter(person_id=person).update(state="waiting")
        case events.SignUpMatched(person):
            applicants.filter(person_id=person).update(state="entered")
        case events.EntryRemoved(entry):
            removed = entries.filter(number=entry)
            removed.update(removed=True, withdrawn=True)
            applicants.filter(person__in=removed.values("person")).update(state="declined")
        case events.PlayerEntered(entry, person, unit, filler, stage):
            Entry.objects.create(
                stream=stream, number=entry, person_id=person, unit=unit, filler=filler, stage=stage
            )
            applicants.filter(person_id=person).update(state="entered")
        case events.EntryChanged(entry, unit, fixed_table):
            entries.filter(number=entry).update(unit=unit, fixed_table=fixed_table)
        case events.CheckedIn(numbers, present):
            entries.filter(number__in=numbers).update(checked_in=present)
        case events.PlayerWithdrawn(entry):
            entries.filter(number=entry).update(withdrawn=True)
        case events.PlayerReturned(entry):
            entries.filter(number=entry).update(withdrawn=False)
        case events.Substituted(entry, person, first_round, last_round):
            Substitute.objects.create(
                stream=stream,
                seq=event.seq,
                entry=entry,
                person_id=person,
                first_round=first_round,
                last_round=last_round,
            )


def project_rounds(stream: UUID, event: Recorded) -> None:
    rounds = Round.objects.filter(stream=stream)
    drafts = rounds.filter(published=False)
    match event.fact:
        case events.RoundsDrawn() as draw:
            drafts.delete()
            Round.objects.bulk_create(
                Round(
                    stream=stream,
                    number=number,
                    stage=draw.stage,
                    seed=draw.seed,
                    drawn_at=event.seq,
                    version=event.seq,
                    seating=to_builtins(seating),
                    layout=to_builtins(draw.layout),
                )
                for number, seating in enumerate(draw.rounds, draw.number)
            )
        case events.DraftChanged(seating, number):
            changed = drafts.filter(number=number or rounds.filter(published=True).count() + 1)
            changed.update(seating=to_builtins(seating), version=event.seq, by_hand=True)
        case events.RoundPublished(number, matches, due):
            rounds.filter(number=number).update(
                published=True, matches=to_builtins(matches), due=due
            )
        case events.RoundCancelled(number):
            drafts.exclude(drawn_at=rounds.get(number=number).drawn_at).delete()
            rounds.filter(number=number).update(
                published=False,
                version=event.seq,
                matches=[],
                clock_seconds=None,
                clock_running_since=None,
                extra_time={},
                byes_given_up=[],
            )
        case events.TableReseated() as fact:
            _reseat(rounds.get(number=fact.round), fact)
        case events.TableAdded() as added:
            _add_table(rounds.get(number=added.round), added)
        case events.PlayerWithdrawn(entry, byes) | events.PlayerReturned(entry, byes) if byes:
            gone = [entry] if isinstance(event.fact, events.PlayerWithdrawn) else []
            for row in rounds.filter(number__in=byes):
                row.byes_given_up = [each for each in row.byes_given_up if each != entry] + gone
                row.save()
        case events.CutMade() | events.CutCancelled() | events.EntryRemoved(with_draft=True):
            drafts.delete()
        case events.CutUpheld(_, number, due) if number:
            rounds.filter(number=number).update(due=due)
        case events.ClockSet(number, seconds) as setting:
            rounds.filter(number=number).update(
                clock_seconds=seconds, clock_running_since=setting.running_since(event.time)
            )
        case events.ExtraTimeGiven(number, table, minutes):
            extra = rounds.get(number=number).extra_time | {str(table): minutes}
            rounds.filter(number=number).update(extra_time={k: v for k, v in extra.items() if v})


def project_rulings(stream: UUID, event: Recorded) -> None:
    fact = event.fact
    cuts = Cut.objects.filter(stream=stream)
    match fact:
        case events.CutMade(stage, eligible, due, qualifiers):
            Cut(
                stream=stream, stage=stage, eligible=eligible, due=due, qualifiers=qualifiers
            ).save()
        case events.CutCancelled(stage):
            cuts.filter(stage=stage).delete()
        case events.CutUpheld(stage, None, due):
            cuts.filter(stage=stage).update(due=due)
        case events.Penalised():
            Penalty.objects.create(stream=stream, seq=event.seq, **asdict(fact))
            return
        case events.PenaltyLifted(penalty):
            Penalty.objects.filter(stream=stream, seq=penalty).update(lifted=True)
    if reason := getattr(fact, "reason", None):
        Ruling.objects.create(
            stream=stream, seq=event.seq, type=fact.type, time=event.time, reason=reason
        )


def _reseat(row: Round, fact: events.TableReseated) -> None:
    tables = row.seating["tables"]
    place = [table["number"] for table in tables].index(fact.table)
    if fact.match:
        tables[place]["entries"], row.matches[place] = fact.entries, str(fact.match)
    else:
        del tables[place], row.matches[place]
        row.seating["byes"] += fact.entries
    row.by_hand = True
    row.save()


def _add_table(row: Round, fact: events.TableAdded) -> None:
    place = sum(table["number"] < fact.table.number for table in row.seating["tables"])
    row.seating["tables"].insert(place, to_builtins(fact.table))
    row.matches.insert(place, str(fact.match))
    row.seating["byes"] = [each for each in row.seating["byes"] if each not in fact.table.entries]
    row.by_hand = True
    row.save()


PROJECTORS = (project_tournament, project_entries, project_rounds, project_rulings)
