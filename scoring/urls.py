from django.urls import path

from scoring.leaderboards import views as leaderboards
from scoring.public_boards import api as boards_api
from scoring.public_boards import views as boards
from scoring.ratings import api as ratings_api
from scoring.ratings import views as ratings
from scoring.seasons import api as seasons_api
from scoring.seasons import views as seasons

_CLUB = "clubs/<uuid:club_id>/"
_SEASON = "seasons/<uuid:season_id>/"
_SEASONS = {"pages": seasons.PAGES}

pages = [
    path(f"{_CLUB}boards/", boards.boards, name="boards"),
    path(f"{_CLUB}boards/public/", boards.publish, name="publish_boards"),
    path(f"{_CLUB}ratings/", ratings.ratings, name="ratings"),
    path(f"{_CLUB}ratings/<slug:game_id>/", ratings.ratings, name="ratings"),
    path(
        f"{_CLUB}ratings/<slug:game_id>/list.<str:kind>", ratings.ratings_file, name="ratings_file"
    ),
    path(f"{_CLUB}ladder/", ratings.ladder, name="ladder"),
    path(f"{_CLUB}players/<uuid:person_id>/", ratings.player, name="player"),
    path(f"{_CLUB}seasons/", leaderboards.index, _SEASONS, name="seasons"),
    path(f"{_CLUB}seasons/new/", leaderboards.new, _SEASONS, name="new_season"),
    path(_SEASON, seasons.season, {"board": "leaderboard"}, name="season"),
    path(f"{_SEASON}attendance/", seasons.season, {"board": "attendance"}, name="attendance"),
    path(f"{_SEASON}change/", leaderboards.change, _SEASONS, name="change_season"),
    path(f"{_SEASON}remove/", leaderboards.remove, _SEASONS, name="remove_season"),
    path(f"{_SEASON}<slug:board>.<str:kind>", seasons.season_file, name="season_file"),
]

routes = [
    path(f"{_CLUB}boards/", boards_api.ClubBoards.as_view()),
    path(f"{_CLUB}boards/public/", boards_api.BoardsPublicity.as_view()),
    path(f"{_CLUB}ratings/<slug:game_id>/", ratings_api.Ratings.as_view()),
    path(f"{_CLUB}ratings/<slug:game_id>/list.<str:kind>", ratings_api.RatingsFile.as_view()),
    path(f"{_CLUB}ladder/", ratings_api.ClubLadder.as_view()),
    path(f"{_CLUB}players/<uuid:person_id>/", ratings_api.Player.as_view()),
    path(f"{_CLUB}players/<uuid:person_id>/matches/", ratings_api.PlayerMatches.as_view()),
    path(f"{_CLUB}seasons/", seasons_api.Seasons.as_view()),
    path(_SEASON, seasons_api.OneSeason.as_view()),
    path(f"{_SEASON}results/", seasons_api.SeasonResults.as_view()),
    path(f"{_SEASON}<slug:board>.<str:kind>", seasons_api.SeasonFile.as_view()),
]
