from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "scoring.seasons"

    def ready(self) -> None:
        from clubs.hooks import register_eraser, register_exporter
        from scoring.seasons.commands import SEASONS
        from scoring.seasons.exports import personal_data

        register_eraser(SEASONS.scrub_names)
        register_exporter("seasons", personal_data)
