"""What merging and erasing members must leave right in a tournament."""

import pytest

from clubs.members.merging import merge
from clubs.privacy.erasing import erase
from frame.refusals import Refused
from tests.factories import TournamentFactory, state, system
from tournaments.entries import commands, returns, withdrawals
from tournaments.ranking.standings import team_table


def test_teams_named_after_two_erased_members_stay_two_teams(club):
    tournament = TournamentFactory(club=club, players=4)
    erased = list(state(tournament).entrants.values())[:2]
    for each in erased:
        commands.change_entry(system(), tournament.stream, each.number, f"{each.name}队", None)

    for each in erased:
        erase(system(), club.id, each.person)

    assert sorted(row.team for row in team_table(state(tournament))) == ["□□队", "□□队 2"]


def test_a_merged_duplicates_entry_does_not_come_back_beside_the_kept_one(club):
    tournament = TournamentFactory(club=club, players=4)
    stream, entrants = tournament.stream, state(tournament).entrants
    withdrawals.withdraw_player(system(), stream, 2)
    merge(system(), club.id, entrants[1].person, entrants[2].person)

    with pytest.raises(Refused, match="already entered as number 1"):
        returns.return_player(system(), stream, 2)

    withdrawals.withdraw_player(system(), stream, 1)
    returns.return_player(system(), stream, 1)
    assert state(tournament).active == [1, 3, 4]
