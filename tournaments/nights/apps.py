from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "tournaments.nights"

    def ready(self) -> None:
        from clubs.hooks import register_exporter
        from gameplay.matches.competition import register_night_finder
        from tournaments.nights.attendance import export_attendance
        from tournaments.nights.queries import table_at_night
        from tournaments.nights.topics import register_topics

        register_exporter("club_nights", export_attendance)
        register_night_finder(table_at_night)
        register_topics()
