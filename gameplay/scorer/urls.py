from django.urls import URLPattern, path

from gameplay.scorer import card, views

_MATCH = "matches/<uuid:match_id>/"
_HAND = f"{_MATCH}hands/<uuid:hand_id>/"

pages = [
    path("scorers-card/", card.card, name="scorers_card"),
    path("t/<slug:token>/", views.table, name="table"),
    path("t/<slug:token>/taps/", views.table_taps),
    path(f"{_MATCH}moves/", views.pad, name="pad"),
    path(f"{_MATCH}moves/taps/", views.pad_taps),
    path(f"{_HAND}moves/", views.pad, name="pad"),
    path(f"{_HAND}moves/taps/", views.pad_taps),
]
routes: list[URLPattern] = []
