from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "paiju.backups"

    def ready(self) -> None:
        from clubs.hooks import register_eraser
        from ledger.jobs import register_job
        from paiju.backups import damage, jobs

        register_job(jobs.JOB, jobs.run_job, is_urgent=True)
        register_eraser(damage.erase_from_set_aside)
