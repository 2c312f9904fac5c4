from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        from ledger import immutability, jobs, maintenance

        post_migrate.connect(immutability.install_triggers, sender=self)
        jobs.register_job("rebuild", maintenance.rebuild)
        jobs.register_job("verify", maintenance.verify)
