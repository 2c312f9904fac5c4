from django.urls import URLPattern, path

from gameplay.viewer import views

_MATCH = "matches/<uuid:match_id>/"

pages = [
    path(f"{_MATCH}replay/", views.replay_start, name="replay"),
    path(f"{_MATCH}replay/<int:number>/", views.replay, name="replay"),
    path(f"{_MATCH}replay/<int:number>/<int:move>/", views.replay, name="replay"),
    path(f"{_MATCH}record/", views.download, name="download"),
    path("replay/", views.open_record, name="open_record"),
    path("replay/hand/", views.hand_of_record, name="hand_of_record"),
]

routes: list[URLPattern] = []
