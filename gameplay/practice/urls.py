from django.urls import path

from gameplay.practice import api, views

_TABLE = "practice/<slug:game_id>/"
_HAND = f"{_TABLE}hands/<int:number>/"

pages = [
    path("games/practice/", views.switch_page, name="practice_switch"),
    path(_TABLE, views.practice, name="practice"),
    path(f"{_TABLE}setup/", views.setup, name="practice_setup"),
    path(f"{_TABLE}choice/", views.choose),
    path(f"{_TABLE}deal/", views.deal),
    path(f"{_TABLE}hint/", views.hint),
    path(_HAND, views.replay, name="practice_replay"),
    path(f"{_HAND}1/<int:move>/", views.replay),
    path(f"{_HAND}record/", views.record),
]

routes = [path("games/practice/", api.PracticeSwitch.as_view())]
