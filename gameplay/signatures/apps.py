from django.apps import AppConfig


class SignaturesConfig(AppConfig):
    name = "gameplay.signatures"
    # The label that its released migrations have.
    label = "scorer"

    def ready(self) -> None:
        from gameplay.signatures.commands import project_signature
        from gameplay.signatures.models import Signature
        from gameplay.topics import DESK, ITS_COMPETITION
        from ledger.feed.topics import watch
        from ledger.projections import register_projector

        register_projector("match", project_signature)
        watch(Signature, DESK, ITS_COMPETITION)
