from django.urls import path

from clubs.rosters import api, views

_CLUB = "clubs/<uuid:club_id>/"

pages = [
    path(f"{_CLUB}members/import/", views.import_members, name="import_members"),
    path(f"{_CLUB}members.<str:kind>", views.export_members, name="export_members"),
]

routes = [
    path(f"{_CLUB}members/import/", api.RosterImport.as_view()),
    path(f"{_CLUB}members/import/preview/", api.RosterPreview.as_view()),
    path(f"{_CLUB}members.<str:kind>", api.MembersFile.as_view()),
]
