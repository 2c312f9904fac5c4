from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.projections import project_club
        from ledger.projections import register_projector

        register_projector("club", project_club)
