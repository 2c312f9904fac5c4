from django.apps import AppConfig


class TeamOfficialsConfig(AppConfig):
    name = "tournaments.team_officials"

    def ready(self) -> None:
        from clubs import hooks
        from ledger.feed.topics import watch
        from tournaments.team_officials import personal_data
        from tournaments.team_officials.models import TeamOfficial
        from tournaments.topics import OFFICE

        hooks.register_exporter("team_official", personal_data.export_roles)
        hooks.register_eraser(personal_data.erase_roles)
        hooks.register_text_finder(personal_data.units_of_officials)
        watch(TeamOfficial, OFFICE, "tournament")
