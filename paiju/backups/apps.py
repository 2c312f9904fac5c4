from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "paiju.backups"

    def ready(self) -> None:
        from ledger.jobs import register_job
        from paiju.backups import jobs

        register_job(jobs.JOB, jobs.run_job)
