from django.urls import path

from gameplay.desk import api
from gameplay.desk.views import mending, queue, rulings

_DESK = "clubs/<uuid:club_id>/tables/desk/"
_MATCH = "matches/<uuid:match_id>/"
_HAND = f"{_MATCH}hands/<uuid:hand_id>/"
_FOUL = f"{_HAND}fouls/<int:move>/<int:seat>/<slug:code>/"

pages = [
    path(_DESK, queue.club_desk, name="club_desk"),
    path(f"{_MATCH}call/answer/", rulings.answer, name="answer_call"),
    path(f"{_MATCH}appeals/<int:number>/", rulings.appeal_ruling, name="rule_on_appeal"),
    path(f"{_MATCH}seats/", mending.seats, name="mend_seats"),
    path(f"{_MATCH}history/", mending.history, name="history"),
    path(_HAND, mending.hand, name="hand"),
    path(_FOUL, rulings.foul, name="foul"),
    path(f"{_HAND}appeal/", rulings.appeal, name="file_appeal"),
    path(f"{_HAND}take-back/", mending.take_back, name="take_back"),
    path(f"{_HAND}again/", mending.again, name="record_again"),
    path(f"{_HAND}adopt/", mending.adopt, name="adopt_verdict"),
]

routes = [
    path(_DESK, api.ClubDesk.as_view()),
    path(f"{_MATCH}call/", api.Calling.as_view()),
    path(f"{_MATCH}call/answer/", api.Answering.as_view()),
    path(f"{_MATCH}appeals/", api.Appeals.as_view()),
    path(f"{_MATCH}appeals/<int:number>/ruling/", api.AppealRuling.as_view()),
    path(f"{_MATCH}seats/", api.SwappedSeats.as_view()),
    path(f"{_MATCH}history/", api.History.as_view()),
    path(_FOUL, api.FoulRuling.as_view()),
    path(f"{_HAND}again/", api.RecordingAgain.as_view()),
    path(f"{_HAND}adopt/", api.Adoption.as_view()),
]
