from django.urls import path

from gameplay import api
from gameplay.views import correcting, recording, replay, rulebook, sheet

_MATCH = "matches/<uuid:match_id>/"
_HAND = f"{_MATCH}hands/<uuid:hand_id>/"

pages = [
    path("rules/<slug:game_id>/", rulebook.rulebook, name="rulebook"),
    path(_MATCH, sheet.sheet, name="match"),
    path(f"{_MATCH}confirm/", sheet.confirm, name="confirm_match"),
    path(f"{_MATCH}reopen/", sheet.reopen, name="reopen_match"),
    path(f"{_MATCH}moves/", recording.pad, name="pad"),
    path(f"{_MATCH}points/", recording.points, name="points"),
    path(f"{_MATCH}upload/", recording.upload, name="upload"),
    path(f"{_MATCH}replay/", replay.replay_start, name="replay"),
    path(f"{_MATCH}replay/<int:number>/", replay.replay, name="replay"),
    path(f"{_MATCH}replay/<int:number>/<int:move>/", replay.replay, name="replay"),
    path(f"{_MATCH}record/", replay.download, name="download"),
    path(f"{_HAND}moves/", recording.pad, name="pad"),
    path(f"{_HAND}undo/", recording.undo, name="undo"),
    path(f"{_HAND}correct/", correcting.correct, name="correct"),
    path(f"{_HAND}void/", sheet.void, name="void"),
    path(f"{_HAND}penalise/", sheet.penalise, name="penalise"),
]

routes = [
    path("games/", api.Games.as_view()),
    path(_MATCH, api.OneMatch.as_view()),
    path(f"{_MATCH}moves/", api.Moves.as_view()),
    path(f"{_MATCH}record/", api.Record.as_view()),
    path(f"{_MATCH}replay/<int:number>/<int:move>/", api.OneMoment.as_view()),
    path(f"{_MATCH}undo/", api.Undo.as_view()),
    path(f"{_MATCH}confirm/", api.Confirm.as_view()),
    path(f"{_MATCH}reopen/", api.Reopen.as_view()),
    path(f"{_HAND}correct/", api.Correction.as_view()),
    path(f"{_HAND}void/", api.Void.as_view()),
]
