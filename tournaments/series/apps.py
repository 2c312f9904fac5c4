from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "tournaments.series"

    def ready(self) -> None:
        from clubs.hooks import register_eraser, register_text_finder
        from scoring.ratings.tournament_ranks import register_rank_finder
        from tournaments.series.commands import SERIES, keep_guests_results_together
        from tournaments.series.tournament_ranks import latest_ranks, titles_of

        register_eraser(keep_guests_results_together)
        register_text_finder(SERIES.names_in)
        register_rank_finder(latest_ranks, titles_of)
