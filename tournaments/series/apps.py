from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "tournaments.series"

    def ready(self) -> None:
        from clubs.hooks import register_eraser
        from scoring.ratings.finishes import register_finishes
        from tournaments.series.commands import scrub_names
        from tournaments.series.finishes import latest_finishes

        register_eraser(scrub_names)
        register_finishes(latest_finishes)
