from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "scoring.seasons"

    def ready(self) -> None:
        from clubs.hooks import register_exporter, register_text_finder
        from scoring.seasons.commands import SEASONS
        from scoring.seasons.exports import personal_data

        register_text_finder(SEASONS.names_in)
        register_exporter("seasons", personal_data)
