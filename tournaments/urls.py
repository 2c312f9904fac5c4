from django.urls import path

from tournaments.api import rulings
from tournaments.api import urls as api
from tournaments.views import control, desk, draws, entries, hall, setup, standings

_ONE = "tournaments/<uuid:tournament_id>/"

pages = [
    path("", setup.home, name="home"),
    path("clubs/<uuid:club_id>/", setup.club, name="club"),
    path("clubs/<uuid:club_id>/tournaments/new/", setup.new_tournament, name="new_tournament"),
    path(f"{_ONE}regulations/", setup.regulations, name="regulations"),
    path(f"{_ONE}reopen/", setup.reopen, name="reopen_tournament"),
    path(f"{_ONE}players/", entries.players, name="entries"),
    path(f"{_ONE}players/check-in/", entries.check_in, name="check_in"),
    path(f"{_ONE}players/sign-ups/", entries.answer_sign_ups, name="answer_sign_ups"),
    path(f"{_ONE}players/<int:number>/", entries.entry, name="entry"),
    path(f"{_ONE}players/<int:number>/penalise/", entries.penalise, name="penalise_player"),
    path(f"{_ONE}sign-up/", entries.sign_up, name="sign_up"),
    path(f"{_ONE}sign-up/<uuid:person_id>/", entries.signed_up, name="signed_up"),
    path(f"{_ONE}control/", control.control, name="control"),
    path(f"{_ONE}draft/", draws.draft, name="draft"),
    path(f"{_ONE}cut/", draws.cut, name="cut"),
    path(_ONE, draws.seating, name="tournament"),
    path(f"{_ONE}rounds/<int:number>/", draws.seating, name="tournament"),
    path(f"{_ONE}rounds/<int:number>/draw/<int:slot>/", draws.request_file, name="draw_request"),
    path(f"{_ONE}rounds/<int:number>/cancel/", draws.cancel_round, name="cancel_round"),
    path(f"{_ONE}leaderboard/", standings.leaderboard, name="leaderboard"),
    path(f"{_ONE}teams/", standings.teams, name="teams"),
    path(f"{_ONE}chart/", standings.chart, name="chart"),
    path(f"{_ONE}bracket/", standings.bracket, name="bracket"),
    path(f"{_ONE}desk/", desk.desk, name="desk"),
    path(f"{_ONE}fouls/", standings.fouls, name="fouls"),
    path(f"{_ONE}penalties/<int:penalty>/lift/", standings.lift, name="lift_penalty"),
    path(f"{_ONE}seat/", hall.find_seat, name="find_seat"),
    path(f"{_ONE}projector/", hall.projector, name="projector"),
    path(f"{_ONE}hall/", hall.hall_check, name="hall_check"),
    path(f"{_ONE}poster/", hall.poster, name="poster"),
]

routes = [*api.routes, path(f"{_ONE}desk/", rulings.Desk.as_view())]
