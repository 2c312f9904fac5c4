from clubs.privacy.exporting import data_of
from ledger.store import SYSTEM
from tests.factories import TournamentFactory, add_members
from tournaments.paperwork.commands import set_particulars


def test_a_persons_export_has_the_lines_of_the_particulars_that_name_them(club):
    people = add_members(club, 3)
    given = {"referees": "裁判长 选手01\n裁判员 选手02", "contact": "报名请找 选手01"}
    set_particulars(SYSTEM, TournamentFactory(club=club, players=0).pk, given)

    exported = [data_of(SYSTEM, club.id, each)["particulars"] for each in people]

    assert [[(each["part"], each["text"]) for each in own] for own in exported] == [
        [("referees", "裁判长 选手01"), ("contact", "报名请找 选手01")],
        [("referees", "裁判员 选手02")],
        [],
    ]
