import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "paiju.settings")

app = Celery("paiju", include=["ledger.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# The job thread sends tasks, and Celery's "current app" is otherwise kept for each thread.
app.set_default()
