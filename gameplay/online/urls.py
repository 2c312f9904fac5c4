from django.urls import path

from gameplay.online import api, control, views

_MATCH = "matches/<uuid:match_id>/"
_SEAT = f"{_MATCH}seat/"
_HAND = f"{_SEAT}hands/<int:number>/"

pages = [
    path("s/<slug:token>/", views.seat_link, name="seat_link"),
    path(_SEAT, views.seat, name="seat"),
    path(f"{_SEAT}devices/", views.add_device, name="add_device"),
    path(f"{_SEAT}hands/", views.hands, name="seat_hands"),
    path(_HAND, views.replay, name="seat_replay"),
    path(f"{_HAND}1/<int:move>/", views.replay),
    path(f"{_HAND}record/", views.record),
    path(f"{_MATCH}watch/", views.watch, name="watch"),
    path(f"{_MATCH}online/", control.control, name="table_control"),
    path(f"{_MATCH}online/pause/", control.pause, name="pause_table"),
    path(f"{_MATCH}online/time/", control.add_time, name="add_table_time"),
]

routes = [
    path("seat-links/<slug:token>/", api.OpeningLink.as_view()),
    path("seats/", api.OwnSeats.as_view()),
    path(_SEAT, api.SeatsView.as_view(), name="seat_api"),
    path(f"{_SEAT}ready/", api.Readiness.as_view()),
    path(f"{_SEAT}choice/", api.Choosing.as_view()),
    path(f"{_SEAT}away/", api.Absence.as_view()),
    path(f"{_SEAT}greeting/", api.Greeting.as_view()),
    path(f"{_SEAT}devices/", api.Devices.as_view()),
    path(f"{_MATCH}watch/", api.OnlookersView.as_view()),
    path(f"{_MATCH}online/", api.TableControl.as_view()),
    path(f"{_MATCH}online/pause/", api.Pausing.as_view()),
    path(f"{_MATCH}online/time/", api.AddingTime.as_view()),
]
