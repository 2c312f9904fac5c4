"""Every game can be played as a tournament, at the tables that it allows."""

import pytest

from gameplay.catalogue.enabled_games import choose_games
from gameplay.matches import commands
from gameplay.rules.record import write_record
from gameplay.rules.registry import GAMES
from gameplay.rules.simulation import simulate
from ledger.store import SYSTEM
from tests.factories import add_members, draw, system
from tests.tournaments.days import press, rows
from tests.tournaments.setup.test_setup import as_shown
from tests.web import api, submit, text_of, url


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_round_of_each_game_at_its_largest_table(club, owner, game):
    address, seats = url("new_tournament", club.id) + f"?game={game.id}", max(game.seats)
    form = owner.get(address).context["form"]
    page = submit(
        owner, address, **as_shown(form) | {"title": "x", "table_size": seats, "hands": 2}
    )
    tournament = page.context["tournament"]
    press(owner, "entries", tournament, "members", people=add_members(club, 2 * seats + 3))

    matches = draw(tournament)
    for match in matches:
        lines = write_record(match.rules, [""] * match.rules.seats, simulate(match.rules, 2, "s"))
        commands.upload_record(system(), match.stream, "".join(lines).encode())
        match.refresh_from_db()
    control = press(owner, "control", tournament, "confirm")

    assert [choice for choice, _ in form.fields["table_size"].choices] == list(game.seats)
    assert control.context["step"] == "publish"
    assert all(row.tally.matches + row.tally.byes == 1 for row in rows(tournament).values())
    assert sorted(
        row.tally.hand_points for row in rows(tournament).values() if row.tally.matches
    ) == sorted(total for match in matches for total in match.totals)
    assert game.name.say() in text_of(owner.get(url("regulations", tournament.stream)))


def test_a_game_that_is_switched_off_is_not_offered(club, owner):
    choose_games(SYSTEM, ["changpai"])

    refused = api(owner, "POST", f"clubs/{club.id}/tournaments/", {"title": "x", "game": "paigow"})

    assert refused.json()["code"] == "not_offered"
    assert owner.get(url("new_tournament", club.id)).context["form"].game.id == "changpai"
    assert owner.get(url("new_tournament", club.id) + "?game=paigow").status_code == 404
    assert "Da'er" not in text_of(owner.get("/"))
