from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from clubs import holders
        from gameplay.hosts import register_host
        from gameplay.personal import export_matches, refuse_table_mates
        from ledger.jobs import register_job
        from ledger.projections import register_projector
        from ledger.verification import register_auditor
        from tournaments import personal
        from tournaments.audit import audit_tournament
        from tournaments.commands.drawing import draw_as_job
        from tournaments.commands.rounds import exchange_places
        from tournaments.commands.running import watching
        from tournaments.projections import PROJECTORS
        from tournaments.queries import as_host

        for projector in PROJECTORS:
            register_projector("tournament", projector)
        register_auditor("tournament", audit_tournament)
        register_job("draw", draw_as_job)
        register_host(as_host, watching, exchange_places)
        holders.register_guest_finder(personal.people_in_tournaments)
        holders.register_exporter("sign_ups", personal.export_sign_ups)
        holders.register_exporter("entries", personal.export_entries)
        holders.register_exporter("matches", export_matches)
        holders.register_merge_guard(refuse_table_mates)
        holders.register_merge_guard(personal.refuse_rivals)
        holders.register_eraser(personal.erase_from_tournaments)
