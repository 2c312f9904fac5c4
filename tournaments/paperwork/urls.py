from django.urls import path

from tournaments.paperwork import api, documents, views

_ONE = "tournaments/<uuid:tournament_id>/"
_PRINT = f"{_ONE}print/"
_ROUND = f"{_PRINT}rounds/<int:number>/"

pages = [
    path(_PRINT, views.print_page, name="print"),
    path(f"{_PRINT}particulars/", views.particulars, name="particulars"),
    path(f"{_PRINT}prizes/", views.prizes, name="prizes"),
    path(f"{_PRINT}entry-form/", documents.entry_form, name="print_entry_form"),
    path(f"{_PRINT}programme/", documents.programme, name="print_programme"),
    path(f"{_PRINT}cards/", documents.cards, name="print_cards"),
    path(f"{_ROUND}tables/", documents.seating_by_table, name="print_tables"),
    path(f"{_ROUND}names/", documents.seating_by_name, name="print_names"),
    path(f"{_ROUND}score-sheets/", documents.score_sheets, name="print_score_sheets"),
    path(f"{_PRINT}results/", documents.results_book, name="print_results"),
    path(f"{_PRINT}certificates/", documents.certificates, name="print_certificates"),
]

routes = [
    path(f"{_ONE}particulars/", api.TournamentParticulars.as_view()),
    path(f"{_ONE}prizes/", api.Prizes.as_view()),
    path(f"{_ONE}awards/", api.Awards.as_view()),
]
