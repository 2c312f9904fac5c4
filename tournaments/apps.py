from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from clubs import hooks
        from gameplay.matches.competition import register_tournaments
        from gameplay.matches.personal_data import export_matches, refuse_table_mates
        from gameplay.matches.queries import tournament_of
        from gameplay.matches.time_of_play import register_time_finder
        from ledger.jobs import register_job, register_standing_job
        from ledger.projections import register_projector
        from ledger.store import register_parent_finder
        from ledger.verification import register_auditor
        from scoring.ratings.official_results import register_rulings_finder
        from tournaments import steady_time
        from tournaments.commands import previewing_correction, register_prize_finder
        from tournaments.current import competition_of
        from tournaments.entries import personal_data
        from tournaments.entries.substitutes import refuse_double_seats
        from tournaments.hands.projections import project_dates
        from tournaments.kept_files import erase_from_kept_files
        from tournaments.paperwork.queries import prize_winners
        from tournaments.projections import PROJECTORS
        from tournaments.results.projections import project_results
        from tournaments.results.queries import date_matches, rulings_of
        from tournaments.rounds.audit import audit_tournament
        from tournaments.rounds.commands import exchange_places
        from tournaments.rounds.drawing import draw_as_job
        from tournaments.topics import register_topics

        for projector in (*PROJECTORS, project_results, project_dates):
            register_projector("tournament", projector)
        register_auditor("tournament", audit_tournament)
        register_job("draw", draw_as_job, is_urgent=True)
        register_standing_job("steady_time", steady_time.note_as_job, steady_time.is_note_due)
        register_tournaments(competition_of, previewing_correction, exchange_places)
        register_rulings_finder(rulings_of)
        register_time_finder(date_matches)
        register_parent_finder(tournament_of)
        register_prize_finder(prize_winners)
        hooks.register_guest_finder(personal_data.people_in_tournaments)
        hooks.register_exporter("sign_ups", personal_data.export_sign_ups)
        hooks.register_exporter("entries", personal_data.export_entries)
        hooks.register_exporter("sealed_names", personal_data.export_sealed_names)
        hooks.register_exporter("matches", export_matches)
        hooks.register_merge_guard(refuse_table_mates)
        hooks.register_merge_guard(personal_data.refuse_rivals)
        hooks.register_merge_guard(refuse_double_seats)
        hooks.register_eraser(personal_data.erase_from_tournaments)
        hooks.register_eraser(erase_from_kept_files)
        hooks.register_text_finder(personal_data.texts_of_tournaments)
        register_topics()
