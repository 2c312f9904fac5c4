from django.urls import path

from scoring.leaderboards import views as leaderboards
from tournaments.archive import api as archive_api
from tournaments.archive import views as archive
from tournaments.club_year import api as club_year_api
from tournaments.club_year.views import club_year
from tournaments.entries import api as entries_api
from tournaments.entries import penalty_api, penalty_views, sign_up_views
from tournaments.entries import views as entries
from tournaments.hall import api as hall_api
from tournaments.hall import control_views
from tournaments.hall import views as hall
from tournaments.hands import api as hands_api
from tournaments.hands.views import hands, hands_file
from tournaments.nights import api as nights_api
from tournaments.nights import views as nights
from tournaments.online import api as online_api
from tournaments.online import day_views as own_days
from tournaments.online import link_views, table_views
from tournaments.paperwork import api as paperwork_api
from tournaments.paperwork import documents
from tournaments.paperwork import views as paperwork
from tournaments.past_events import api as past_events_api
from tournaments.past_events import entering_views
from tournaments.past_events import views as past_events
from tournaments.planning import api as planning_api
from tournaments.planning import views as planning
from tournaments.public import api as public_api
from tournaments.public import day_views, event_views, front_page, views
from tournaments.publicity import api as publicity_api
from tournaments.publicity import views as publicity
from tournaments.result_entry import api, desk_views
from tournaments.result_entry import api as result_entry_api
from tournaments.result_entry import views as result_entry
from tournaments.results import api as results_api
from tournaments.results import views as results
from tournaments.rounds import api as rounds_api
from tournaments.rounds import cut_api
from tournaments.rounds import views as rounds
from tournaments.screen import api as screen_api
from tournaments.screen import views as screen
from tournaments.series import api as series_api
from tournaments.series import views as series
from tournaments.setup import api as setup_api
from tournaments.setup import views as setup
from tournaments.sharing import views as sharing
from tournaments.spreadsheets import api as spreadsheets_api
from tournaments.spreadsheets import views as spreadsheets
from tournaments.standings import api as standings_api
from tournaments.standings import views as standings
from tournaments.team_officials import api as team_officials_api
from tournaments.team_officials import views as team_officials

_CLUB = "clubs/<uuid:club_id>/"
_NIGHT = "nights/<uuid:night_id>/"
_ONE = "tournaments/<uuid:tournament_id>/"
_ENTRY = f"{_ONE}entries/<int:number>/"
_ROUND = f"{_ONE}rounds/<int:number>/"
_ONLINE = f"{_ONE}online/"
_SHEETS = f"{_ONE}print/rounds/<int:number>/"
_ANNOUNCEMENT = f"{_ONE}announcements/<uuid:announcement_id>/"
_PICTURE = f"{_ONE}pictures/<slug:picture>/"
_PAST = "past-events/<uuid:event_id>/"
_SERIES = "series/<uuid:series_id>/"
_SERIES_PAGES = {"pages": series.PAGES}

pages = [
    path(f"{_CLUB}tonight/", nights.tonight, name="tonight"),
    path(_NIGHT, nights.night, name="night"),
    path(f"{_NIGHT}picture/", nights.picture, name="night_picture"),
    path(f"{_NIGHT}scoring/", nights.scoring, name="night_scoring"),
    path(f"{_NIGHT}draw/", nights.draw, name="draw_night"),
    path(f"{_NIGHT}draw/take-back/", nights.take_draw_back, name="take_night_draw_back"),
    path(f"{_NIGHT}tables/<uuid:match_id>/end/", nights.end_table, name="end_night_table"),
    path(f"{_NIGHT}end/", nights.end, name="end_night"),
    path(f"{_NIGHT}reopen/", nights.reopen, name="reopen_night"),
    path(f"{_ONE}archive/", archive.archive_page, name="archive"),
    path(f"{_ONE}archive/download/", archive.download, name="download_archive"),
    path("archives/", archive.imports, name="imports"),
    path("archives/<uuid:tournament_id>/publish/", archive.publish, name="publish_import"),
    path("archives/<uuid:tournament_id>/hide/", archive.hide, name="hide_import"),
    path(f"{_ONE}players/", entries.players, name="entries"),
    path(f"{_ONE}players/check-in/", entries.check_in, name="check_in"),
    path(f"{_ONE}players/sign-ups/", sign_up_views.answer_sign_ups, name="answer_sign_ups"),
    path(f"{_ONE}players/<int:number>/", entries.entry, name="entry"),
    path(f"{_ONE}players/<int:number>/penalise/", entries.penalise, name="penalise_player"),
    path(f"{_ONE}sign-up/", sign_up_views.sign_up, name="sign_up"),
    path(f"{_ONE}team/sign-up/", sign_up_views.sign_up, {"as_team": True}, name="sign_up_team"),
    path(f"{_ONE}sign-up/<uuid:key>/", sign_up_views.signed_up, name="signed_up"),
    path(f"{_ONE}control/", control_views.control, name="control"),
    path(f"{_ONE}seat/", own_days.find_seat, name="find_seat"),
    path(f"{_ONE}projector/", screen.projector, name="projector"),
    path(f"{_ONE}projector/remote/", screen.remote, name="screen_remote"),
    path(f"{_ONE}hall/", hall.hall_check, name="hall_check"),
    path(f"{_ONE}poster/", hall.poster, name="poster"),
    path(f"{_ONE}print/", paperwork.print_page, name="print"),
    path(f"{_ONE}print/particulars/", paperwork.particulars, name="particulars"),
    path(f"{_ONE}print/dates/", results.round_dates, name="round_dates"),
    path(f"{_ONE}print/prizes/", paperwork.prizes, name="prizes"),
    path(f"{_ONE}print/chosen-awards/", paperwork.awards_by_hand, name="chosen_awards"),
    path(f"{_ONE}print/closing-report.docx", documents.closing_report, name="closing_report"),
    path(f"{_ONE}print/entry-form/", documents.entry_form, name="print_entry_form"),
    path(f"{_ONE}print/programme/", documents.programme, name="print_programme"),
    path(f"{_ONE}print/cards/", documents.cards, name="print_cards"),
    path(f"{_SHEETS}tables/", documents.seating_by_table, name="print_tables"),
    path(f"{_SHEETS}names/", documents.seating_by_name, name="print_names"),
    path(f"{_SHEETS}score-sheets/", documents.score_sheets, name="print_score_sheets"),
    path(f"{_ONE}print/results/", documents.results_book, name="print_results"),
    path(f"{_ONE}print/certificates/", documents.certificates, name="print_certificates"),
    path(f"{_ONE}grid/", result_entry.referee_grid, name="grid"),
    path(f"{_ONE}grid/<int:number>/", result_entry.referee_grid, name="grid"),
    path(f"{_ONE}volunteers/", result_entry.volunteer_links, name="volunteers"),
    path(f"{_ONE}volunteers/<uuid:link_id>/revoke/", result_entry.revoke, name="revoke_volunteer"),
    path("v/<slug:token>/", result_entry.volunteer_grid, name="volunteer_grid"),
    path("v/<slug:token>/<int:number>/", result_entry.volunteer_grid, name="volunteer_grid"),
    path(f"{_ONE}hands/", hands, name="tournament_hands"),
    path(f"{_ONE}hands.<str:kind>", hands_file, name="tournament_hands_file"),
    path(f"{_ONE}desk/", desk_views.desk, name="desk"),
    path(f"{_ONE}draft/", rounds.draft, name="draft"),
    path(f"{_ONE}cut/", rounds.cut, name="cut"),
    path(_ONE, event_views.event, name="event"),
    path(f"{_ONE}embed/", event_views.embedded_standings, name="embedded_standings"),
    path(f"{_ONE}website/", event_views.website, name="website"),
    path(f"{_ONE}day/<int:number>/", own_days.my_day, name="my_day"),
    path(f"{_ONE}day/<int:number>/certificate/", day_views.certificate, name="my_certificate"),
    path("forget/<uuid:tournament_id>/", day_views.forget, name="forget_player"),
    path(_ONLINE, table_views.online_tables, name="online_tables"),
    path(f"{_ONLINE}links/", link_views.player_links, name="player_links"),
    path(f"{_ONLINE}links.<str:kind>", link_views.links_file, name="player_links_file"),
    path(f"{_ONLINE}links/<uuid:person_id>/", link_views.replace_link, name="replace_link"),
    path(f"{_ONLINE}me/", own_days.own_day, name="own_day"),
    path(f"{_ONLINE}me/devices/", own_days.add_device, name="own_devices"),
    path(f"{_ONE}share/poster/", sharing.poster, name="share_poster"),
    path(f"{_ONE}share/standings/", sharing.standings, name="share_standings"),
    path(f"{_ONE}share/teams/", sharing.standings, {"of_teams": True}, name="share_teams"),
    path(f"{_ONE}share/podium/", sharing.podium, name="share_podium"),
    path(f"{_ONE}share/players/<int:number>/", sharing.player, name="share_player"),
    path("matches/<uuid:match_id>/replay/<int:number>/share/", sharing.hand, name="hand_picture"),
    path(f"{_ONE}announcements/", publicity.announcements_page, name="announcements"),
    path(f"{_ANNOUNCEMENT}remove/", publicity.remove_announcement, name="remove_announcement"),
    path(f"{_ONE}pictures/", publicity.pictures_page, name="pictures"),
    path(_PICTURE, publicity.picture, name="picture"),
    path(f"{_ONE}rounds/", views.seating, name="tournament"),
    path(_ROUND, views.seating, name="tournament"),
    path(f"{_ROUND}draw/<int:slot>/", views.request_file, name="draw_request"),
    path(f"{_ROUND}cancel/", rounds.cancel_round, name="cancel_round"),
    path(f"{_CLUB}series/", leaderboards.index, _SERIES_PAGES, name="club_series"),
    path(f"{_CLUB}series/new/", leaderboards.new, _SERIES_PAGES, name="new_series"),
    path(_SERIES, series.series, name="series"),
    path(f"{_SERIES}change/", leaderboards.change, _SERIES_PAGES, name="change_series"),
    path(f"{_SERIES}remove/", leaderboards.remove, _SERIES_PAGES, name="remove_series"),
    path(f"{_SERIES}leaderboard.<str:kind>", series.series_file, name="series_file"),
    path("", front_page.home, name="home"),
    path(f"{_CLUB}year/", club_year, name="club_year"),
    path(f"{_CLUB}year.xlsx", club_year, {"as_workbook": True}, name="club_year_workbook"),
    path(f"{_CLUB}past-events/", past_events.index, name="past_events"),
    path(f"{_CLUB}past-events/new/", entering_views.enter, name="new_past_event"),
    path(_PAST, past_events.past_event, name="past_event"),
    path(f"{_PAST}correct/", entering_views.correct, name="correct_past_event"),
    path(f"{_PAST}publish/", past_events.publish, name="publish_past_event"),
    path(f"{_PAST}remove/", past_events.remove, name="remove_past_event"),
    path(f"{_CLUB}tournaments/plan/", planning.plan, name="plan_tournament"),
    path(f"{_ONE}repeat/", planning.repeat, name="repeat_tournament"),
    path(_CLUB, setup.club, name="club"),
    path(f"{_CLUB}tournaments/new/", setup.new_tournament, name="new_tournament"),
    path(f"{_ONE}regulations/", setup.regulations, name="regulations"),
    path(f"{_ONE}reopen/", setup.reopen, name="reopen_tournament"),
    path(f"{_ONE}entries/import/", spreadsheets.import_entries, name="import_entries"),
    path(f"{_ONE}team-officials/", team_officials.team_officials, name="team_officials"),
    path(f"{_ONE}entry-form.xlsx", spreadsheets.entry_form, name="blank_entry_form"),
    path(f"{_ONE}spreadsheets/", spreadsheets.spreadsheets, name="spreadsheets"),
    path(
        f"{_ONE}spreadsheets/<slug:name>.<str:kind>", spreadsheets.spreadsheet, name="spreadsheet"
    ),
    path(f"{_ONE}leaderboard/", standings.leaderboard, name="leaderboard"),
    path(f"{_ONE}teams/", standings.teams, name="teams"),
    path(f"{_ONE}chart/", standings.chart, name="chart"),
    path(f"{_ONE}bracket/", standings.bracket, name="bracket"),
    path(f"{_ONE}fouls/", penalty_views.fouls, name="fouls"),
    path(f"{_ONE}penalties/<int:penalty>/lift/", penalty_views.lift, name="lift_penalty"),
]

routes = [
    path(f"{_CLUB}nights/", nights_api.Nights.as_view()),
    path(_NIGHT, nights_api.OneNight.as_view()),
    path(f"{_NIGHT}feed/", nights_api.NightFeed.as_view()),
    path(f"{_NIGHT}roll/", nights_api.NightRoll.as_view()),
    path(f"{_NIGHT}scoring/", nights_api.NightScoring.as_view()),
    path(f"{_NIGHT}draws/", nights_api.NightDraws.as_view()),
    path(f"{_NIGHT}end/", nights_api.NightEnd.as_view()),
    path(f"{_ONE}archive/", archive_api.TournamentArchive.as_view()),
    path("archives/", archive_api.Archives.as_view()),
    path("archives/<uuid:tournament_id>/", archive_api.OneArchive.as_view()),
    path(f"{_ONE}entries/", entries_api.Entries.as_view()),
    path(f"{_ONE}guests/", entries_api.Guests.as_view()),
    path(f"{_ONE}fillers/", entries_api.Fillers.as_view()),
    path(f"{_ONE}check-in/", entries_api.CheckIn.as_view()),
    path(f"{_ONE}sign-ups/", entries_api.SignUps.as_view()),
    path(f"{_ONE}team/sign-ups/", entries_api.TeamSignUps.as_view()),
    path(f"{_ONE}event/", public_api.EventPage.as_view()),
    path(f"{_ENTRY}day/", public_api.PlayerDay.as_view()),
    path(f"{_ONE}announcements/", publicity_api.Announcements.as_view()),
    path(_ANNOUNCEMENT, publicity_api.OneAnnouncement.as_view()),
    path(_PICTURE, publicity_api.OnePicture.as_view()),
    path(f"{_ONE}sign-ups/answer/", entries_api.SignUpAnswers.as_view()),
    path(f"{_ONE}sign-ups/declined/", entries_api.DeclinedSignUps.as_view()),
    path(f"{_ONE}sign-ups/restore/", entries_api.SignUpRestoring.as_view()),
    path(_ENTRY, entries_api.OneEntry.as_view()),
    path(f"{_ENTRY}withdrawal/", entries_api.Withdrawal.as_view()),
    path(f"{_ENTRY}substitute/", entries_api.Substitution.as_view()),
    path(f"{_ONE}cuts/", cut_api.Cuts.as_view()),
    path(f"{_ONE}cuts/<int:stage>/", cut_api.OneCut.as_view()),
    path(f"{_ONE}cuts/<int:stage>/uphold/", cut_api.Upholding.as_view()),
    path(f"{_ONE}fouls/", api.Fouls.as_view()),
    path(f"{_ONE}penalties/", penalty_api.Penalties.as_view()),
    path(f"{_ONE}penalties/<int:penalty>/lift/", penalty_api.Lifting.as_view()),
    path(f"{_ONE}hands/", hands_api.TournamentHands.as_view()),
    path(f"{_ONE}hands.<str:kind>", hands_api.TournamentHandsFile.as_view()),
    path(f"{_ONE}desk/", api.Desk.as_view()),
    path(f"{_ONE}desk/feed/", api.DeskFeed.as_view()),
    path(f"{_ONE}feed/", standings_api.Feed.as_view()),
    path(f"{_ROUND}clock/", hall_api.Clock.as_view(), name="round_clock"),
    path(f"{_ROUND}extra-time/", hall_api.ExtraTime.as_view()),
    path(_ONLINE, online_api.OpenTables.as_view()),
    path(f"{_ONLINE}links/", online_api.PlayerLinks.as_view()),
    path(f"{_ONLINE}links/<uuid:person_id>/", online_api.LinkReplacing.as_view()),
    path(f"{_ONLINE}me/", online_api.OwnDay.as_view(), name="own_day_api"),
    path(f"{_ONLINE}me/check-in/", online_api.OwnCheckIn.as_view()),
    path(f"{_ONLINE}me/devices/", online_api.OwnDevices.as_view()),
    path(f"{_ROUND}online/pause/", online_api.Pausing.as_view()),
    path(f"{_ROUND}online/time/", online_api.AddingTime.as_view()),
    path(f"{_ONE}control/", hall_api.Control.as_view()),
    path(f"{_ONE}seats/", hall_api.Seats.as_view()),
    path(f"{_ONE}screen/", screen_api.BigScreen.as_view()),
    path(f"{_ONE}hall/", hall_api.HallCheck.as_view()),
    path(f"{_ROUND}date/", results_api.DateOfRound.as_view()),
    path(f"{_ONE}particulars/", paperwork_api.TournamentParticulars.as_view()),
    path(f"{_ONE}prizes/", paperwork_api.Prizes.as_view()),
    path(f"{_ONE}awards/", paperwork_api.Awards.as_view()),
    path(f"{_ONE}chosen-awards/", paperwork_api.ChosenAwards.as_view()),
    path(f"{_ONE}chosen-awards/<uuid:award_id>/", paperwork_api.OneChosenAward.as_view()),
    path(f"{_ONE}closing-report.docx", paperwork_api.ClosingReport.as_view()),
    path("matches/<uuid:match_id>/paper-sheet/", result_entry_api.PaperSheet.as_view()),
    path(f"{_ONE}volunteers/", result_entry_api.Volunteers.as_view()),
    path(f"{_ONE}volunteers/<uuid:link_id>/revoke/", result_entry_api.RevokeVolunteer.as_view()),
    path(f"{_ONE}draft/", rounds_api.Draft.as_view()),
    path(f"{_ONE}jobs/<uuid:job_id>/", rounds_api.DrawJob.as_view()),
    path(f"{_ONE}rounds/", rounds_api.Rounds.as_view()),
    path(_ROUND, rounds_api.OneRound.as_view()),
    path(f"{_ROUND}draw/<int:slot>/", rounds_api.DrawRequest.as_view()),
    path(f"{_ROUND}seats/", rounds_api.LateSeats.as_view()),
    path(f"{_ONE}confirm/", rounds_api.Confirmation.as_view()),
    path(f"{_CLUB}series/", series_api.ClubSeries.as_view()),
    path(_SERIES, series_api.OneSeries.as_view()),
    path(f"{_SERIES}leaderboard/", series_api.SeriesBoard.as_view()),
    path(f"{_SERIES}leaderboard.<str:kind>", series_api.SeriesFile.as_view()),
    path(f"{_CLUB}year/", club_year_api.ClubYear.as_view()),
    path(f"{_CLUB}year.xlsx", club_year_api.ClubYearWorkbook.as_view()),
    path(f"{_CLUB}past-events/", past_events_api.PastEvents.as_view()),
    path(f"{_CLUB}past-events/preview/", past_events_api.PastEventPreview.as_view()),
    path(_PAST, past_events_api.OnePastEvent.as_view()),
    path(f"{_PAST}standings/", past_events_api.FinalStandings.as_view()),
    path(f"{_PAST}correction/", past_events_api.Correction.as_view()),
    path(f"{_PAST}correction/preview/", past_events_api.CorrectionPreview.as_view()),
    path(f"{_CLUB}plans/", planning_api.Plans.as_view()),
    path(f"{_ONE}repeat/", planning_api.Repeat.as_view()),
    path("presets/", setup_api.Presets.as_view()),
    path(f"{_CLUB}tournaments/", setup_api.Tournaments.as_view()),
    path(_ONE, setup_api.OneTournament.as_view()),
    path(f"{_ONE}finish/", setup_api.Finish.as_view()),
    path(f"{_ONE}reopen/", setup_api.Reopening.as_view()),
    path(f"{_ONE}entries/import/", spreadsheets_api.EntriesImport.as_view()),
    path(f"{_ONE}team-officials/", team_officials_api.TeamOfficials.as_view()),
    path(f"{_ONE}team-officials/<uuid:person_id>/", team_officials_api.OneTeamOfficial.as_view()),
    path(f"{_ONE}entries/import/preview/", spreadsheets_api.EntriesPreview.as_view()),
    path(f"{_ONE}spreadsheets/<slug:name>.<str:kind>", spreadsheets_api.Spreadsheet.as_view()),
    path(f"{_ONE}leaderboard/", standings_api.Leaderboard.as_view()),
    path(f"{_ONE}teams/", standings_api.Teams.as_view()),
    path(f"{_ONE}brackets/<int:stage>/", standings_api.Bracket.as_view()),
]
