from django.urls import path

from scoring.seasons import api, views

_ALL = "clubs/<uuid:club_id>/seasons/"
_ONE = "seasons/<uuid:season_id>/"
_FILE = f"{_ONE}<slug:board>.<str:kind>"

pages = [
    path(_ALL, views.seasons, name="seasons"),
    path(f"{_ALL}new/", views.new_season, name="new_season"),
    path(_ONE, views.season, {"board": "leaderboard"}, name="season"),
    path(f"{_ONE}attendance/", views.season, {"board": "attendance"}, name="attendance"),
    path(f"{_ONE}change/", views.change_season, name="change_season"),
    path(f"{_ONE}remove/", views.remove_season, name="remove_season"),
    path(_FILE, views.season_file, name="season_file"),
]

routes = [
    path(_ALL, api.Seasons.as_view()),
    path(_ONE, api.OneSeason.as_view()),
    path(f"{_ONE}results/", api.SeasonResults.as_view()),
    path(_FILE, api.SeasonFile.as_view()),
]
