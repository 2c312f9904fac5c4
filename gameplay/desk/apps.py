from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "gameplay.desk"

    def ready(self) -> None:
        from clubs.holders import register_eraser, register_exporter
        from gameplay.desk.privacy import erase_appeals, export_appeals
        from gameplay.desk.projections import project_appeals, project_calls
        from ledger.projections import register_projector

        register_projector("match", project_calls)
        register_projector("match", project_appeals)
        register_exporter("appeals", export_appeals)
        register_eraser(erase_appeals)
