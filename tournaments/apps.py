from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from gameplay.hosts import register_host_finder
        from ledger.projections import register_projector
        from ledger.verification import register_auditor
        from tournaments.audit import audit_tournament
        from tournaments.projections import project_tournament
        from tournaments.queries import as_host

        register_projector("tournament", project_tournament)
        register_auditor("tournament", audit_tournament)
        register_host_finder(as_host)
