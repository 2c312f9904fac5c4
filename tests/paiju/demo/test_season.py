from paiju.demo.season import play_season
from scoring.ratings.queries import is_behind, rating_list
from scoring.seasons.models import Season
from scoring.seasons.queries import standings_of
from tests.factories import add_members


def test_the_demo_season_is_rated_with_regulars_and_occasional_players(club):
    play_season(club.id, add_members(club, 16))

    results = standings_of(Season.objects.get())
    listed = rating_list(club.id, results.season.game)
    assert (len(results.days), is_behind(club.id)) == (7, False)
    assert {row.rank is None for row in results.leaders} == {True, False}
    assert {row.skill.provisional for row in listed} == {True, False}
