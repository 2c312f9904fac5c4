from django.urls import path

from scoring.ratings import api, views

_CLUB = "clubs/<uuid:club_id>/"
_LIST = f"{_CLUB}ratings/<slug:game_id>/"
_PLAYER = f"{_CLUB}players/<uuid:person_id>/"

pages = [
    path(f"{_CLUB}ratings/", views.ratings, name="ratings"),
    path(_LIST, views.ratings, name="ratings"),
    path(f"{_LIST}list.<str:kind>", views.ratings_file, name="ratings_file"),
    path(f"{_CLUB}ladder/", views.ladder, name="ladder"),
    path(_PLAYER, views.player, name="player"),
]

routes = [
    path(_LIST, api.Ratings.as_view()),
    path(f"{_LIST}list.<str:kind>", api.RatingsFile.as_view()),
    path(f"{_CLUB}ladder/", api.ClubLadder.as_view()),
    path(_PLAYER, api.Player.as_view()),
    path(f"{_PLAYER}matches/", api.PlayerMatches.as_view()),
]
