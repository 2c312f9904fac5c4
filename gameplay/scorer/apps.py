from django.apps import AppConfig


class ScorerConfig(AppConfig):
    name = "gameplay.scorer"

    def ready(self) -> None:
        from gameplay.scorer.signatures import project_signature
        from ledger.projections import register_projector

        register_projector("match", project_signature)
