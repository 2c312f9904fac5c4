from django.urls import path

from gameplay.catalogue import api, rulebook
from gameplay.catalogue import views as catalogue
from gameplay.club_tables import api as club_tables_api
from gameplay.club_tables import views as club_tables
from gameplay.desk import api as desk_api
from gameplay.desk import hand_views, queue_views, ruling_views
from gameplay.friends import urls as friends
from gameplay.hand_collections import api as collections_api
from gameplay.hand_collections import editing_views as collecting
from gameplay.hand_collections import views as collections
from gameplay.hand_search import api as hands_api
from gameplay.hand_search.views import club_hands, club_hands_file
from gameplay.lessons import urls as lessons
from gameplay.matches import api as matches_api
from gameplay.move_notes import api as notes_api
from gameplay.move_notes import views as notes
from gameplay.online import urls as online
from gameplay.practice import urls as practice
from gameplay.replay import views as replay
from gameplay.replay.api import OneMoment
from gameplay.review import api as review_api
from gameplay.review.views import coach
from gameplay.scorer import card, link_api, link_views, points_page, summary_api
from gameplay.scorer import views as scorer
from gameplay.scoresheet import views as scoresheet
from gameplay.shared_hands import api as shared_api
from gameplay.shared_hands import views as shared

_TABLES = "clubs/<uuid:club_id>/tables/"
_HANDS = "clubs/<uuid:club_id>/hands"
_MATCH = "matches/<uuid:match_id>/"
_HAND = f"{_MATCH}hands/<uuid:hand_id>/"
_FOUL = f"{_HAND}fouls/<int:move>/<int:seat>/<slug:code>/"
_NOTE = "notes/<uuid:note_id>/"
_SHARED = "clubs/<uuid:club_id>/shared-links/"
_COLLECTIONS = "clubs/<uuid:club_id>/collections/"
_COLLECTION = "collections/<uuid:collection_id>/"
_COLLECTED = f"{_COLLECTION}hands/<uuid:hand_id>/"

pages = [
    *lessons.pages,
    *online.pages,
    *practice.pages,
    *friends.pages,
    path("games/", catalogue.games, name="games"),
    path("games/offered/", catalogue.choose_games, name="choose_games"),
    path("calculator/<slug:game_id>/", catalogue.calculator, name="calculator"),
    path("rules/<slug:game_id>/", rulebook.rulebook, name="rulebook"),
    path(_TABLES, club_tables.tables, name="club_tables"),
    path(f"{_TABLES}new/<slug:game_id>/", club_tables.new_table, name="new_table"),
    path(f"{_MATCH}cancel/", club_tables.cancel_table, name="cancel_table"),
    path(f"{_TABLES}desk/", queue_views.club_desk, name="club_desk"),
    path(f"{_MATCH}call/answer/", ruling_views.answer, name="answer_call"),
    path(f"{_MATCH}appeals/<int:number>/", ruling_views.appeal_ruling, name="rule_on_appeal"),
    path(f"{_MATCH}seats/", hand_views.seats, name="mend_seats"),
    path(f"{_MATCH}history/", hand_views.history, name="history"),
    path(_HAND, hand_views.hand, name="hand"),
    path(_FOUL, ruling_views.foul, name="foul"),
    path(f"{_HAND}appeal/", ruling_views.appeal, name="file_appeal"),
    path(f"{_HAND}take-back/", hand_views.take_back, name="take_back"),
    path(f"{_HAND}again/", hand_views.again, name="record_again"),
    path(f"{_HAND}adopt/", hand_views.adopt, name="adopt_verdict"),
    path(f"{_MATCH}replay/", replay.replay_start, name="replay"),
    path(f"{_MATCH}replay/<int:number>/", replay.replay, name="replay"),
    path(f"{_MATCH}replay/<int:number>/<int:move>/", replay.replay, name="replay"),
    path(f"{_MATCH}record/", replay.download, name="download"),
    path("replay/", replay.open_record, name="open_record"),
    path("replay/hand/", replay.hand_of_record, name="hand_of_record"),
    path("replay/coach/", coach, name="coach"),
    path(f"{_HANDS}/", club_hands, name="club_hands"),
    path(f"{_HANDS}.<str:kind>", club_hands_file, name="club_hands_file"),
    path(f"{_HAND}notes/", notes.write_note, name="write_note"),
    path(f"{_HAND}notes/publish/", notes.publish_notes, name="publish_notes"),
    path(_NOTE, notes.change_note, name="change_note"),
    path(f"{_NOTE}remove/", notes.remove_note, name="remove_note"),
    path(f"{_HAND}share/", shared.share_hand, name="share_hand"),
    path(_SHARED, shared.shared_links, name="shared_links"),
    path(f"{_SHARED}<uuid:shared_id>/revoke/", shared.revoke_link, name="revoke_shared_link"),
    path("h/<slug:token>/", shared.shared_hand, name="shared_hand"),
    path("h/<slug:token>/1/<int:move>/", shared.shared_hand),
    path("h/<slug:token>/record/", shared.shared_record),
    path(_COLLECTIONS, collecting.collections, name="collections"),
    path(f"{_COLLECTIONS}add/", collecting.collect_hands, name="collect_hands"),
    path(_COLLECTION, collections.read_collection, name="collection"),
    path(f"{_COLLECTION}edit/", collecting.edit_collection, name="edit_collection"),
    path(f"{_COLLECTION}publish/", collecting.publish, name="publish_collection"),
    path(f"{_COLLECTION}withdraw/", collecting.withdraw, name="withdraw_collection"),
    path(f"{_COLLECTION}delete/", collecting.delete, name="delete_collection"),
    path(_COLLECTED, collections.replay, name="collected_hand"),
    path(f"{_COLLECTED}1/<int:move>/", collections.replay),
    path(f"{_COLLECTED}record/", collections.record),
    path(f"{_COLLECTED}move/", collecting.move_hand, name="move_collected_hand"),
    path(f"{_COLLECTED}remove/", collecting.remove_hand, name="remove_collected_hand"),
    path(f"{_MATCH}link/", link_views.table_code, name="table_code"),
    path(f"{_MATCH}link/revoke/", link_views.revoke, name="revoke_table_link"),
    path("scorers-card/", card.card, name="scorers_card"),
    path("scorer-worker.js", scorer.worker, name="scorer_worker"),
    path("t/<slug:token>/", scorer.table_page, name="table"),
    path("t/<slug:token>/taps/", scorer.table_taps),
    path(f"{_MATCH}moves/", scorer.referee_page, name="pad"),
    path(f"{_MATCH}moves/taps/", scorer.referee_taps),
    path(f"{_HAND}moves/", scorer.referee_page, name="pad"),
    path(f"{_HAND}moves/taps/", scorer.referee_taps),
    path(_MATCH, scoresheet.sheet, name="match"),
    path(f"{_MATCH}confirm/", scoresheet.confirm, name="confirm_match"),
    path(f"{_MATCH}reopen/", scoresheet.reopen, name="reopen_match"),
    path(f"{_MATCH}points/", points_page.points, name="points"),
    path(f"{_MATCH}upload/", scoresheet.upload, name="upload"),
    path(f"{_HAND}correct/", scoresheet.correct, name="correct"),
    path(f"{_HAND}void/", scoresheet.void, name="void"),
    path(f"{_HAND}penalise/", scoresheet.penalise, name="penalise"),
]

routes = [
    *lessons.routes,
    *online.routes,
    *practice.routes,
    *friends.routes,
    path("games/offered/", api.Offered.as_view()),
    path(_TABLES, club_tables_api.Tables.as_view()),
    path(f"{_MATCH}cancel/", club_tables_api.Cancel.as_view()),
    path(f"{_TABLES}desk/", desk_api.ClubDesk.as_view()),
    path(f"{_TABLES}desk/feed/", desk_api.ClubDeskFeed.as_view()),
    path(f"{_MATCH}feed/", matches_api.MatchFeed.as_view()),
    path(f"{_MATCH}call/", desk_api.Calling.as_view()),
    path(f"{_MATCH}call/answer/", desk_api.Answering.as_view()),
    path(f"{_MATCH}appeals/", desk_api.Appeals.as_view()),
    path(f"{_MATCH}appeals/<int:number>/ruling/", desk_api.AppealRuling.as_view()),
    path(f"{_MATCH}seats/", desk_api.SwappedSeats.as_view()),
    path(f"{_MATCH}history/", desk_api.History.as_view()),
    path(_FOUL, desk_api.FoulRuling.as_view()),
    path(f"{_HAND}again/", desk_api.RecordingAgain.as_view()),
    path(f"{_HAND}adopt/", desk_api.Adoption.as_view()),
    path(f"{_HANDS}/", hands_api.Hands.as_view()),
    path(f"{_HANDS}.<str:kind>", hands_api.HandsFile.as_view()),
    path(f"{_MATCH}notes/", notes_api.Notes.as_view()),
    path(_NOTE, notes_api.OneNote.as_view()),
    path(f"{_NOTE}publication/", notes_api.NotePublication.as_view()),
    path(_SHARED, shared_api.SharedLinks.as_view()),
    path(f"{_SHARED}<uuid:shared_id>/", shared_api.OneSharedLink.as_view()),
    path(_COLLECTIONS, collections_api.Collections.as_view()),
    path(_COLLECTION, collections_api.OneCollection.as_view()),
    path(f"{_COLLECTION}hands/", collections_api.CollectedHands.as_view()),
    path(_COLLECTED, collections_api.OneCollectedHand.as_view()),
    path(f"{_COLLECTION}publication/", collections_api.CollectionPublication.as_view()),
    path("games/", api.Games.as_view()),
    path(_MATCH, matches_api.OneMatch.as_view()),
    path(f"{_MATCH}moves/", matches_api.Moves.as_view()),
    path(f"{_MATCH}summaries/", summary_api.Summaries.as_view()),
    path(f"{_MATCH}record/", matches_api.Record.as_view()),
    path(f"{_MATCH}replay/<int:number>/<int:move>/", OneMoment.as_view()),
    path(f"{_MATCH}replay/<int:number>/review/", review_api.HandReviewRoute.as_view()),
    path("review/", review_api.RecordReview.as_view()),
    path("advise/", review_api.Advising.as_view()),
    path(f"{_MATCH}undo/", matches_api.Undo.as_view()),
    path(f"{_MATCH}confirm/", matches_api.Confirm.as_view()),
    path(f"{_MATCH}reopen/", matches_api.Reopen.as_view()),
    path(f"{_HAND}correct/", matches_api.Correction.as_view()),
    path(f"{_HAND}void/", matches_api.Void.as_view()),
    path(f"{_MATCH}link/", link_api.TableLink.as_view()),
]
