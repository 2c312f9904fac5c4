from django.urls import path

from paiju.backups import api, views

pages = [
    path("backups/", views.backups, name="backups"),
    path("backups/new/", views.back_up, name="back_up"),
    path("backups/restore/", views.restore_upload, name="restore_upload"),
    path("backups/<slug:name>/file/", views.download, name="download_backup"),
    path("backups/<slug:name>/restore/", views.restore_stored, name="restore_stored"),
    path("join/<slug:token>/restore/", views.restore_first, name="restore_first"),
]

routes = [
    path("backups/", api.Backups.as_view()),
    path("backups/<slug:name>/file/", api.BackupFile.as_view()),
    path("backups/<slug:name>/restore/", api.Restoring.as_view()),
]
