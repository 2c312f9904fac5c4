from django.apps import AppConfig

_ITS_CLUB = "SELECT club AS subject FROM tournaments_tournament WHERE stream = {row}.id"


class SeriesConfig(AppConfig):
    name = "tournaments.series"

    def ready(self) -> None:
        from clubs.hooks import register_eraser, register_text_finder
        from ledger.feed.topics import CHANGES, watch
        from scoring.ratings.topics import RATINGS
        from scoring.ratings.tournament_ranks import register_rank_finder
        from tournaments.models import Title, Tournament
        from tournaments.series.commands import SERIES, keep_guests_results_together
        from tournaments.series.tournament_ranks import latest_ranks, titles_of

        register_eraser(keep_guests_results_together)
        register_text_finder(SERIES.names_in)
        register_rank_finder(latest_ranks, titles_of)
        # A player's page names the finished tournaments, and to visitors only the public ones.
        watch(Tournament, RATINGS, "club", on=CHANGES)
        watch(Title, RATINGS, _ITS_CLUB, on=CHANGES)
