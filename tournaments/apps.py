from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from gameplay.hosts import register_host
        from ledger.jobs import register_job
        from ledger.projections import register_projector
        from ledger.verification import register_auditor
        from tournaments.audit import audit_tournament
        from tournaments.commands.drawing import draw_as_job
        from tournaments.commands.running import watching
        from tournaments.projections import PROJECTORS
        from tournaments.queries import as_host

        for projector in PROJECTORS:
            register_projector("tournament", projector)
        register_auditor("tournament", audit_tournament)
        register_job("draw", draw_as_job)
        register_host(as_host, watching)
