from django.urls import path

from tournaments.api import entries, hall, rounds, rulings, setup, standings

_ONE = "tournaments/<uuid:tournament_id>/"
_ENTRY = f"{_ONE}entries/<int:number>/"
_ROUND = f"{_ONE}rounds/<int:number>/"

routes = [
    path("presets/", setup.Presets.as_view()),
    path("clubs/<uuid:club_id>/tournaments/", setup.Tournaments.as_view()),
    path(_ONE, setup.OneTournament.as_view()),
    path(f"{_ONE}finish/", setup.Finish.as_view()),
    path(f"{_ONE}reopen/", setup.Reopening.as_view()),
    path(f"{_ONE}entries/", entries.Entries.as_view()),
    path(f"{_ONE}guests/", entries.Guests.as_view()),
    path(f"{_ONE}fillers/", entries.Fillers.as_view()),
    path(f"{_ONE}check-in/", entries.CheckIn.as_view()),
    path(f"{_ONE}sign-ups/", entries.SignUps.as_view()),
    path(f"{_ONE}sign-ups/answer/", entries.SignUpAnswers.as_view()),
    path(_ENTRY, entries.OneEntry.as_view()),
    path(f"{_ENTRY}withdrawal/", entries.Withdrawal.as_view()),
    path(f"{_ENTRY}substitute/", entries.Substitution.as_view()),
    path(f"{_ONE}draft/", rounds.Draft.as_view()),
    path(f"{_ONE}jobs/<uuid:job_id>/", rounds.DrawJob.as_view()),
    path(f"{_ONE}rounds/", rounds.Rounds.as_view()),
    path(_ROUND, rounds.OneRound.as_view()),
    path(f"{_ROUND}draw/<int:slot>/", rounds.DrawRequest.as_view()),
    path(f"{_ROUND}clock/", hall.Clock.as_view()),
    path(f"{_ROUND}extra-time/", hall.ExtraTime.as_view()),
    path(f"{_ONE}confirm/", rounds.Confirmation.as_view()),
    path(f"{_ONE}cuts/", rulings.Cuts.as_view()),
    path(f"{_ONE}cuts/<int:stage>/", rulings.OneCut.as_view()),
    path(f"{_ONE}cuts/<int:stage>/uphold/", rulings.Upholding.as_view()),
    path(f"{_ONE}fouls/", rulings.Fouls.as_view()),
    path(f"{_ONE}penalties/", rulings.Penalties.as_view()),
    path(f"{_ONE}penalties/<int:penalty>/lift/", rulings.Lifting.as_view()),
    path(f"{_ONE}leaderboard/", standings.Leaderboard.as_view()),
    path(f"{_ONE}teams/", standings.Teams.as_view()),
    path(f"{_ONE}brackets/<int:stage>/", standings.Bracket.as_view()),
    path(f"{_ONE}control/", hall.Control.as_view()),
    path(f"{_ONE}seats/", hall.Seats.as_view()),
    path(f"{_ONE}hall/", hall.HallCheck.as_view()),
]
