from django.urls import path

from gameplay import api, club_api
from gameplay.views import club_tables, correcting, games, recording, rulebook, sheet

_TABLES = "clubs/<uuid:club_id>/tables/"
_MATCH = "matches/<uuid:match_id>/"
_HAND = f"{_MATCH}hands/<uuid:hand_id>/"

pages = [
    path("games/", games.games, name="games"),
    path("games/offered/", games.choose_games, name="choose_games"),
    path("calculator/<slug:game_id>/", games.calculator, name="calculator"),
    path(_TABLES, club_tables.tables, name="club_tables"),
    path(f"{_TABLES}new/<slug:game_id>/", club_tables.new_table, name="new_table"),
    path(f"{_MATCH}cancel/", club_tables.cancel_table, name="cancel_table"),
    path("rules/<slug:game_id>/", rulebook.rulebook, name="rulebook"),
    path(_MATCH, sheet.sheet, name="match"),
    path(f"{_MATCH}confirm/", sheet.confirm, name="confirm_match"),
    path(f"{_MATCH}reopen/", sheet.reopen, name="reopen_match"),
    path(f"{_MATCH}points/", recording.points, name="points"),
    path(f"{_MATCH}upload/", recording.upload, name="upload"),
    path(f"{_HAND}correct/", correcting.correct, name="correct"),
    path(f"{_HAND}void/", sheet.void, name="void"),
    path(f"{_HAND}penalise/", sheet.penalise, name="penalise"),
]

routes = [
    path("games/", api.Games.as_view()),
    path("games/offered/", club_api.Offered.as_view()),
    path(_TABLES, club_api.Tables.as_view()),
    path(f"{_MATCH}cancel/", club_api.Cancel.as_view()),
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
