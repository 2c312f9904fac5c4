from django.urls import path

from tournaments.grid import api, views

_ONE = "tournaments/<uuid:tournament_id>/"
_REVOKE = f"{_ONE}volunteers/<uuid:link_id>/revoke/"

pages = [
    path(f"{_ONE}grid/", views.referee_grid, name="grid"),
    path(f"{_ONE}grid/<int:number>/", views.referee_grid, name="grid"),
    path(f"{_ONE}volunteers/", views.volunteer_links, name="volunteers"),
    path(_REVOKE, views.revoke, name="revoke_volunteer"),
    path("v/<slug:token>/", views.volunteer_grid, name="volunteer_grid"),
    path("v/<slug:token>/<int:number>/", views.volunteer_grid, name="volunteer_grid"),
]

routes = [
    path("matches/<uuid:match_id>/paper-sheet/", api.PaperSheet.as_view()),
    path(f"{_ONE}volunteers/", api.Volunteers.as_view()),
    path(_REVOKE, api.RevokeVolunteer.as_view()),
]
