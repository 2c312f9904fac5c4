from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "tournaments.nights"

    def ready(self) -> None:
        from clubs.hooks import register_exporter
        from tournaments.nights.attendance import export_attendance
        from tournaments.nights.topics import register_topics

        register_exporter("club_nights", export_attendance)
        register_topics()
