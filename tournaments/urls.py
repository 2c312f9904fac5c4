from django.urls import path

from tournaments import api, views

_ONE = "tournaments/<uuid:tournament_id>/"

pages = [
    path("", views.home, name="home"),
    path("clubs/<uuid:club_id>/", views.club, name="club"),
    path("clubs/<uuid:club_id>/tournaments/new/", views.new_tournament, name="new_tournament"),
    path(_ONE, views.rounds, name="tournament"),
    path(f"{_ONE}players/", views.entries, name="entries"),
    path(f"{_ONE}players/<uuid:entry_id>/withdraw/", views.withdraw, name="withdraw"),
    path(f"{_ONE}rounds/<int:number>/cancel/", views.cancel_round, name="cancel_round"),
    path(f"{_ONE}leaderboard/", views.leaderboard, name="leaderboard"),
    path(f"{_ONE}fouls/", views.fouls, name="fouls"),
    path(f"{_ONE}regulations/", views.regulations, name="regulations"),
    path(f"{_ONE}finish/", views.finish, name="finish"),
    path(f"{_ONE}reopen/", views.reopen, name="reopen_tournament"),
]

routes = [
    path("clubs/<uuid:club_id>/tournaments/", api.Tournaments.as_view()),
    path(_ONE, api.OneTournament.as_view()),
    path(f"{_ONE}entries/", api.Entries.as_view()),
    path(f"{_ONE}entries/<uuid:entry_id>/", api.OneEntry.as_view()),
    path(f"{_ONE}rounds/", api.Rounds.as_view()),
    path(f"{_ONE}rounds/<int:number>/", api.OneRound.as_view()),
    path(f"{_ONE}leaderboard/", api.Leaderboard.as_view()),
    path(f"{_ONE}fouls/", api.Fouls.as_view()),
    path(f"{_ONE}finish/", api.Finish.as_view()),
    path(f"{_ONE}reopen/", api.Reopening.as_view()),
]
