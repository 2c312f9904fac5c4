import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "paiju.settings")

application = get_wsgi_application()


def _start_jobs() -> None:
    from ledger.jobs import start_job_thread

    if settings.CELERY_BROKER_URL:
        import paiju.celery  # noqa: F401
    start_job_thread()


_start_jobs()
