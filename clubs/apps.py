from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.administration.revocations import DELETED_CLUBS
        from clubs.privacy.free_text import VACUUM_JOB, vacuum
        from clubs.privacy.revocations import register_revocables
        from clubs.projections import project_club
        from ledger.jobs import register_job
        from ledger.projections import register_projector
        from ledger.revocations import register_revocable

        register_projector("club", project_club)
        register_job(VACUUM_JOB, vacuum)
        register_revocables()
        register_revocable("deleted clubs", DELETED_CLUBS)
