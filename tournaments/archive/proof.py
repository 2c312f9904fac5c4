"""What can be checked from an archive's events alone: chains, seals, hands, draws and cuts."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from msgspec import to_builtins

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.events import DealSeeded, HandBegun, HandVoided, MatchCancelled, MatchOpened
from gameplay.matches.audit import misjudged_hands
from gameplay.matches.deals import unproven_deals
from gameplay.matches.fold import RecordedHand, fold_hands
from gameplay.rules.registry import game_named
from ledger.chain import GENESIS, EventRow, hash_of
from ledger.events import Fact, Recorded, decode, stream_kind
from ledger.jobs import Progress
from ledger.store import CommandContext
from ledger.verification import Finding
from tournaments.archive.format import Archive
from tournaments.archive.local_ids import STREAM_FIELDS, ids_in
from tournaments.archive.name_check import NameChange, name_changes, unsealed_names
from tournaments.domain import events, revisions
from tournaments.domain.fold import fold_tournament
from tournaments.domain.penalties import PENALTY_KINDS
from tournaments.draws.drawing import REVISION
from tournaments.formats.regulations import regulations_from
from tournaments.rounds.audit import Damaged, DrawAudit, impossible_events
from tournaments.rounds.past_results import PastResults, no_result

_MOST_SHOWN = 5
_TYPED = ("result", "correction", "penalty")
_ACTOR = re.compile(r"[a-z_]{1,24}(:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?")
_TIME = re.compile(r"2[0-9]{3}-[0-9]{2}-[0-9]{2}T[0-9:]{8}\.[0-9]{6}Z")
_KEY = re.compile(r"[!-~]{1,128}")


class Tampered(Refused):
    """A page says the first few faults, and the command all of them."""

    def __init__(self, faults: Sequence[Phrase]) -> None:
        cause = phrase("The archive fails its checks. %(faults)s", faults=faults[:_MOST_SHOWN])
        super().__init__("tampered", cause)
        self.faults = faults


@dataclass
class Proof:
    findings: list[Finding] = field(default_factory=list)
    events: int = 0
    hands: int = 0
    draws: int = 0
    # Online deals that were repeated from their secrets, void ones too.
    deals: int = 0
    # Seatings that the organizer arranged or mended by hand, which no seed accounts for.
    by_hand: int = 0
    hand_ids: set[UUID] = field(default_factory=set)
    other_ids: set[UUID] = field(default_factory=set)
    # What was decided by hand, in the order in which it happened.
    remarks: list[Phrase] = field(default_factory=list)
    # None if the finish sealed no names.
    name_changes: list[NameChange] | None = None

    @property
    def damage(self) -> list[Phrase]:
        return [
            *(each.told() for each in self.findings if each.damage),
            *(each.told() for each in self.name_changes or () if each.kind == "forged"),
        ]

    @property
    def about_names(self) -> list[Phrase]:
        if self.name_changes is None:
            return [unsealed_names()]
        return [each.told() for each in self.name_changes]


def prove(archive: Archive, progress: Progress) -> Proof:
    proof, tournament = Proof(), archive.manifest.tournament
    seal = None
    with _collecting_findings(proof, tournament):
        recorded = _read_chain(archive, tournament, "tournament", proof)
        seal = _check_tournament(archive, recorded, proof)
    if seal is None:
        return proof
    matches, past = matches_named(recorded), PastResults(recorded)
    openings: dict[UUID, Fact] = {}
    for stray in sorted({*archive.streams} - {tournament, *matches}):
        proof.findings.append(Finding(str(stray), 1, phrase("it is not of this tournament.")))
    for done, match in enumerate(matches, 1):
        with _collecting_findings(proof, match):
            played = _read_chain(archive, match, "match", proof)
            _check_match(tournament, match, played, seal.heads.get(match), proof)
            past.add_match(match, played)
            openings[match] = played[0].fact
        progress(done, len(matches))
    # A damaged match says nothing about the draws that rested on it.
    if not proof.damage:
        with _collecting_findings(proof, tournament):
            _check_draws(DrawAudit(str(tournament), past, openings.get), recorded, proof)
            if seal.names is not None and not proof.damage:
                state, given = fold_tournament(tournament, recorded, no_result), archive.manifest
                proof.name_changes = list(name_changes(state, seal.names, given.words, given.seals))
    return proof


def matches_named(recorded: Sequence[Recorded]) -> list[UUID]:
    """Every match that the tournament opened, the cancelled ones too."""
    named = ids_in([event.fact for event in recorded])
    return list(dict.fromkeys(given for name, given in named if name in STREAM_FIELDS))


@contextmanager
def _collecting_findings(proof: Proof, stream: UUID) -> Iterator[None]:
    try:
        yield
    except Damaged as broken:
        proof.findings.append(Finding(str(stream), broken.seq, broken.cause))
    except Refused as refusal:
        proof.findings.append(Finding(str(stream), 1, refusal.cause))
    except Exception:
        # The rules and the draws trust the ledger, and a forged one can fail them in any way.
        proof.findings.append(Finding(str(stream), 1, impossible_events()))


def _read_chain(archive: Archive, stream: UUID, kind: str, proof: Proof) -> list[Recorded]:
    recorded: list[Recorded] = []
    previous = GENESIS
    for seq, row in enumerate(archive.rows(stream) if stream in archive.streams else (), 1):
        if row.stream != str(stream):
            raise Damaged(seq, phrase("the event belongs to another stream."))
        if row.seq != seq:
            raise Damaged(seq, phrase("the event is missing."))
        if hash_of(row, previous) != row.hash:
            raise Damaged(seq, phrase("the event does not match its hash."))
        recorded.append(event := decode(row))
        if stream_kind(event.fact) != kind or not _is_well_formed(row):
            raise Damaged(seq, impossible_events())
        previous = row.hash
    if not recorded:
        raise Damaged(1, phrase("the whole stream is missing."))
    proof.events += len(recorded)
    for name, given in ids_in([event.fact for event in recorded]):
        if name != "hand":
            proof.other_ids.add(given)
    return recorded


def _is_well_formed(row: EventRow) -> bool:
    fits = _ACTOR.fullmatch(row.actor) and _TIME.fullmatch(row.time) and _KEY.fullmatch(row.key)
    return bool(fits) and row.version >= 1 and r"\u0000" not in row.payload


def _check_tournament(
    archive: Archive, recorded: Sequence[Recorded], proof: Proof
) -> events.TournamentFinished:
    stream, last = archive.manifest.tournament, recorded[-1]
    if last.hash != archive.manifest.fingerprint:
        raise Damaged(last.seq, phrase("the stream does not end in the archive's fingerprint."))
    first = next(archive.rows(stream))
    # Otherwise it could take an id that this installation is going to give to a club.
    has_own_id = CommandContext(first.actor, first.key).stream_id("tournament") == stream
    if not has_own_id or not isinstance(recorded[0].fact, events.TournamentCreated):
        raise Damaged(1, impossible_events())
    if not isinstance(last.fact, events.TournamentFinished):
        raise Damaged(last.seq, phrase("The tournament is not finished."))
    for event in recorded:
        match event.fact:
            case events.TournamentCreated(regulations=rules) | events.TournamentAmended(rules):
                regulations_from(to_builtins(rules))
            case events.Penalised(kind=kind) if kind not in PENALTY_KINDS:
                raise Damaged(event.seq, impossible_events())
            case events.CutMade() | events.TournamentFinished() as fact:
                _check_revision(event.seq, fact.rules_revision, revisions.REVISION)
            case events.RoundsDrawn(revision=revision, rules_revision=rules_revision):
                _check_revision(event.seq, rules_revision, revisions.REVISION)
                _check_revision(event.seq, revision, REVISION)
                proof.draws += revision == REVISION
            case events.DraftChanged() | events.TableReseated() | events.TableAdded():
                proof.by_hand += 1
    return last.fact


def _check_draws(audit: DrawAudit, recorded: Sequence[Recorded], proof: Proof) -> None:
    for finding in audit.findings(recorded):
        if finding.is_remark:
            proof.remarks.append(finding.cause)
        else:
            proof.findings.append(finding)


def _check_match(
    tournament: UUID, match: UUID, recorded: Sequence[Recorded], sealed: str | None, proof: Proof
) -> None:
    opened, last = recorded[0].fact, recorded[-1]
    if last.hash != sealed and (sealed or not isinstance(last.fact, MatchCancelled)):
        raise Damaged(last.seq, phrase("the match is not the one that the tournament sealed."))
    if not isinstance(opened, MatchOpened) or opened.tournament != tournament or match.version != 4:
        raise Damaged(1, phrase("it is not of this tournament."))
    begun = set()
    for event in recorded:
        if isinstance(event.fact, HandBegun):
            begun.add(event.fact.hand)
        for name, given in ids_in(event.fact):
            is_foreign = name in STREAM_FIELDS and given not in (tournament, match)
            if is_foreign or (name == "hand" and given not in begun):
                raise Damaged(event.seq, impossible_events())
    proof.hand_ids |= begun
    proof.findings += [Finding(str(match), *each) for each in unproven_deals(recorded)]
    hands = list(fold_hands(recorded).values())
    proof.hands += len(hands)
    proof.deals += sum(isinstance(event.fact, DealSeeded) for event in recorded)
    if opened.online:
        proof.remarks += _rulings_online(opened, recorded, hands)
    today = game_named(opened.game).revision
    for number, hand in misjudged_hands(opened, hands):
        revision = hand.verdict.revision if hand.verdict else today
        _check_revision(hand.judged_at, revision, today)
        cause = phrase("hand %(number)s does not give the result on record.", number=number)
        if revision < today:
            cause = phrase(
                "today's rules judge hand %(number)s differently. The recorded verdict stands.",
                number=number,
            )
        proof.findings.append(Finding(str(match), hand.judged_at, cause, revision == today))


def _rulings_online(
    opened: MatchOpened, recorded: Sequence[Recorded], hands: Sequence[RecordedHand]
) -> Iterator[Phrase]:
    """What officials did to a match that the server dealt. No secret accounts for it."""
    void = sum(isinstance(event.fact, HandVoided) for event in recorded)
    typed = sum(any(move["type"] in _TYPED for move in hand.moves) for hand in hands)
    if void or typed:
        yield phrase(
            "Round %(round)s, table %(table)s was online. Hands that an official made void: "
            "%(void)s. Hands whose points an official entered or changed: %(typed)s.",
            round=opened.round,
            table=opened.table,
            void=void,
            typed=typed,
        )


def _check_revision(seq: int, revision: int, today: int) -> None:
    """Only an older revision excuses a difference. Anyone could name an unknown one."""
    if not 1 <= revision <= today:
        cause = phrase("this Paiju doesn't know revision %(number)s. Upgrade it.", number=revision)
        raise Damaged(seq, cause)
