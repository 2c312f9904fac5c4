from django.urls import path

from tournaments.archive import api, views

_ONE = "tournaments/<uuid:tournament_id>/archive/"

pages = [
    path(_ONE, views.archive_page, name="archive"),
    path(f"{_ONE}download/", views.download, name="download_archive"),
    path("archives/", views.imports, name="imports"),
    path("archives/<uuid:tournament_id>/hide/", views.hide, name="hide_import"),
]

routes = [
    path(_ONE, api.TournamentArchive.as_view()),
    path("archives/", api.Archives.as_view()),
    path("archives/<uuid:tournament_id>/", api.OneArchive.as_view()),
]
