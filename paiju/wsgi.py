import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "paiju.settings")

application = get_wsgi_application()
if settings.CELERY_BROKER_URL:
    import_module("paiju.celery")
# It has models, which can't be imported before Django is set up.
import_module("ledger.jobs").start_job_thread()
import_module("gameplay.online.timers").Timers().start()
import_module("paiju.operations.expiry").start()
# `paiju serve` starts its own, which reports on the terminal.
if not settings.LISTENS_ON:
    import_module("paiju.backups.schedule").start()
