from django.apps import AppConfig


class TeamOfficialsConfig(AppConfig):
    name = "tournaments.team_officials"

    def ready(self) -> None:
        from clubs import hooks
        from tournaments.team_officials import personal_data

        hooks.register_exporter("team_official", personal_data.export_roles)
        hooks.register_eraser(personal_data.erase_roles)
        hooks.register_text_finder(personal_data.units_of_officials)
