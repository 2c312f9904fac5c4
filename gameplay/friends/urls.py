from django.urls import path

from gameplay.friends import api, views

_ROOMS = "clubs/<uuid:club_id>/rooms/"
_ROOM = "rooms/<uuid:room_id>/"

pages = [
    path(_ROOMS, views.rooms, name="rooms"),
    path(f"{_ROOMS}new/<slug:game_id>/", views.new_room, name="new_room"),
    path("f/<slug:token>/", views.room, name="room"),
    path("f/<slug:token>/leave/", views.leave, name="leave_room"),
    path(f"{_ROOM}players/", views.join, name="join_room"),
    path(f"{_ROOM}players/<uuid:person_id>/remove/", views.remove, name="remove_from_room"),
    path(f"{_ROOM}start/", views.start, name="start_room"),
    path(f"{_ROOM}cancel/", views.cancel, name="cancel_room"),
    path(f"{_ROOM}return/", views.return_to_seat, name="return_to_seat"),
    path(f"{_ROOM}again/", views.again, name="play_again"),
]

routes = [
    path(_ROOMS, api.Rooms.as_view()),
    path("room-links/<slug:token>/", api.GuestJoining.as_view()),
    path(_ROOM, api.OneRoom.as_view()),
    path(f"{_ROOM}link/", api.RoomLink.as_view()),
    path(f"{_ROOM}players/", api.MemberJoining.as_view()),
    path(f"{_ROOM}players/<uuid:person_id>/", api.Removing.as_view()),
    path(f"{_ROOM}start/", api.Starting.as_view()),
    path(f"{_ROOM}return/", api.Returning.as_view()),
    path(f"{_ROOM}again/", api.PlayingAgain.as_view()),
]
