from itertools import islice
from uuid import UUID, uuid4

import pytest
from django.db import connection, transaction
from django.http import Http404
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clubs.accounts import roles
from clubs.members import commands as clubs
from clubs.models import Membership
from frame.refusals import Refused
from gameplay.matches import commands as gameplay
from gameplay.matches import queries
from gameplay.matches.downloads import record_text
from gameplay.matches.viewer import viewer_of
from gameplay.models import Match
from gameplay.rules.chance import Chance
from gameplay.rules.record import read_record
from gameplay.rules.simulation import as_observed, simulate_hands
from ledger.models import StoredEvent
from ledger.rebuilding import derived_models, rebuild
from ledger.store import SYSTEM
from ledger.verification import verify
from tests.factories import TournamentFactory, accepted, appoint, derived_rows, draw, record, system
from tests.tampering import drop_triggers


def quietly(*progress):
    pass


def a_hand(match, seed):
    """A generator, so that the bots play only a hand that is used."""
    deal, *moves = as_observed(match.rules, next(simulate_hands(match.rules, 1, seed)))
    yield deal | {"carry": {}}
    yield from moves


def a_muddled_day(club, seed):
    """Whatever a referee might do, in any order. Much of it is refused."""
    chance = Chance(seed)
    matches = draw(TournamentFactory(club=club, players=7), seed=seed)
    for turn in range(40):
        match = chance.pick(matches)
        hands = [hand.id for hand in queries.hands_of(match)] or [uuid4()]
        seats, hand = len(match.seats), chance.pick(hands)
        moves = a_hand(match, f"{seed}/{turn}")
        penalty = {"type": "penalty", "seat": chance.below(seats), "foul": "other"}
        points = {"type": "result", "deltas": [turn, -turn, 0, 0][:seats]}
        command, *arguments = chance.pick(
            [
                (None, moves),
                (None, islice(moves, 3)),
                (None, [points]),
                (gameplay.record_move, penalty, hand),
                (gameplay.undo_move, hand),
                (gameplay.void_hand, hand, "a reason"),
                (gameplay.confirm_match,),
                (gameplay.reopen_match, "a reason"),
            ]
        )
        try:
            if command:
                accepted(command, match.stream, *arguments)
            else:
                for move in arguments[0]:
                    accepted(gameplay.record_move, match.stream, move)
        except (Refused, Http404):
            continue
    clubs.remove_member(system(), club.id, UUID(matches[0].seats[0]["person"]))
    roles.revoke_role(system(), club.id, appoint(club, "referee").id)


@settings(max_examples=4, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(0, 10**9).map(str))
def test_a_rebuild_reproduces_every_derived_row(club, seed):
    with transaction.atomic():
        a_muddled_day(club, seed)
        before = derived_rows()
        for model in derived_models():
            model._default_manager.all().delete()

        rebuild(quietly)

        assert derived_rows() == before
        assert verify(quietly).findings == []
        for match in Match.objects.all():
            downloaded = read_record(record_text(viewer_of(SYSTEM, match.stream)).encode())
            assert downloaded.replay.totals() == match.totals
            assert len(downloaded.replay.hands) == match.hands
        transaction.set_rollback(True)


def test_it_mends_wrong_rows_and_removes_strays(match):
    before = derived_rows()
    Match.objects.update(totals=[9, 9, 9, 9])
    Membership.objects.create(stream=uuid4(), person_id=match.people[0], number=1)

    rebuild(quietly)

    assert derived_rows() == before


def test_every_derived_table_can_be_dropped(committing_db, match):
    record(match, {"type": "result", "deltas": [3, -1, -1, -1]})
    before = derived_rows()
    with connection.schema_editor() as editor:
        for model in derived_models():
            editor.delete_model(model)

    rebuild(quietly)

    assert derived_rows() == before


def test_a_damaged_ledger_is_not_rebuilt_from(match):
    before = derived_rows()
    drop_triggers()
    StoredEvent.objects.filter(stream=match.stream).update(actor="somebody")

    with pytest.raises(Refused, match=f"damaged.*{match.stream}, event 1"):
        rebuild(quietly)
    assert derived_rows() == before
