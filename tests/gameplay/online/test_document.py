"""The OpenAPI document against a seat's views, in the phases that the access scene doesn't have."""

from gameplay.online.api import shapes
from tests.gameplay.online.tables import open_table, play_until, seat_players


def test_every_view_of_a_match_is_as_the_document_says(club, table_clock):
    players, views = seat_players(open_table(club, hands=2)), []
    players[1].send("greeting", greeting="hello")

    def is_over(state):
        views.append(players[0].view())
        return state.is_over

    play_until(players, table_clock, is_over)

    assert {view["phase"] for view in views} == {"waiting", "playing", "over"}
    for view in views:
        described = shapes.TableViewSerializer(data=view)
        assert described.is_valid(), described.errors
        assert view.keys() == described.fields.keys()
