from django.apps import AppConfig


class AppealsConfig(AppConfig):
    name = "gameplay.appeals"
    # The label that its released migrations have.
    label = "desk"

    def ready(self) -> None:
        from clubs.hooks import register_eraser, register_exporter
        from gameplay.appeals.models import Appeal, OpenCall
        from gameplay.appeals.personal_data import erase_appeals, export_appeals
        from gameplay.appeals.projections import project_appeals, project_calls
        from gameplay.topics import DESK, ITS_COMPETITION
        from ledger.feed.topics import watch
        from ledger.projections import register_projector

        register_projector("match", project_calls)
        register_projector("match", project_appeals)
        register_exporter("appeals", export_appeals)
        register_eraser(erase_appeals)
        watch(OpenCall, DESK, ITS_COMPETITION)
        watch(Appeal, DESK, ITS_COMPETITION)
