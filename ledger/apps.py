from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        from ledger import immutability, jobs, maintenance
        from ledger.feed import triggers, watches

        watches.register_topics()
        pre_migrate.connect(triggers.before_migrating, sender=self)
        post_migrate.connect(triggers.after_migrating, sender=self)
        post_migrate.connect(immutability.install_triggers, sender=self)
        jobs.register_job("rebuild", maintenance.rebuild)
        jobs.register_job("verify", maintenance.verify)
