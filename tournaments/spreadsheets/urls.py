from django.urls import path

from tournaments.spreadsheets import api, views

_ONE = "tournaments/<uuid:tournament_id>/"
_FILE = f"{_ONE}spreadsheets/<slug:name>.<str:kind>"

pages = [
    path(f"{_ONE}entries/import/", views.import_entries, name="import_entries"),
    path(f"{_ONE}entry-form.xlsx", views.entry_form, name="blank_entry_form"),
    path(f"{_ONE}spreadsheets/", views.spreadsheets, name="spreadsheets"),
    path(_FILE, views.spreadsheet, name="spreadsheet"),
]

routes = [
    path(f"{_ONE}entries/import/", api.EntriesImport.as_view()),
    path(f"{_ONE}entries/import/preview/", api.EntriesPreview.as_view()),
    path(_FILE, api.Spreadsheet.as_view()),
]
