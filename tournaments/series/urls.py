from django.urls import path

from tournaments.series import api, views

_ALL = "clubs/<uuid:club_id>/series/"
_ONE = "series/<uuid:series_id>/"
_FILE = f"{_ONE}leaderboard.<str:kind>"

pages = [
    path(_ALL, views.club_series, name="club_series"),
    path(f"{_ALL}new/", views.new_series, name="new_series"),
    path(_ONE, views.series, name="series"),
    path(f"{_ONE}change/", views.change_series, name="change_series"),
    path(f"{_ONE}remove/", views.remove_series, name="remove_series"),
    path(_FILE, views.series_file, name="series_file"),
]

routes = [
    path(_ALL, api.ClubSeries.as_view()),
    path(_ONE, api.OneSeries.as_view()),
    path(f"{_ONE}leaderboard/", api.SeriesBoard.as_view()),
    path(_FILE, api.SeriesFile.as_view()),
]
