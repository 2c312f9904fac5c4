from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "scoring.ratings"

    def ready(self) -> None:
        from clubs.hooks import register_exporter
        from ledger.jobs import register_standing_job
        from ledger.projections import register_projector
        from scoring.ratings import exports, projections, updating
        from scoring.ratings.topics import register_topics

        register_projector("match", projections.project_match)
        register_projector("club", projections.project_merge)
        register_standing_job("ratings", updating.update_all, updating.is_due)
        register_exporter("ratings", exports.personal_data)
        register_topics()
