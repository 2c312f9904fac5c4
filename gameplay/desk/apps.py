from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "gameplay.desk"

    def ready(self) -> None:
        from gameplay.desk.projections import project_appeals, project_calls
        from ledger.projections import register_projector

        register_projector("match", project_calls)
        register_projector("match", project_appeals)
