from django.apps import AppConfig


class GameplayConfig(AppConfig):
    name = "gameplay"

    def ready(self) -> None:
        from clubs import hooks
        from gameplay import topics
        from gameplay.links.models import Link
        from gameplay.links.revocations import LINKS
        from gameplay.matches.audit import audit_match
        from gameplay.move_notes import personal_data
        from gameplay.move_notes.revocations import RELEASED_NOTES
        from gameplay.projections import project_match
        from ledger.feed.topics import watch
        from ledger.projections import register_projector
        from ledger.revocations import register_revocable
        from ledger.verification import register_auditor

        register_projector("match", project_match)
        register_auditor("match", audit_match)
        register_revocable("links", LINKS)
        register_revocable("notes on moves", RELEASED_NOTES)
        hooks.register_text_finder(personal_data.texts_of_notes)
        hooks.register_eraser(personal_data.erase_notes)
        hooks.register_exporter("notes", personal_data.export_notes)
        topics.register_topics()
        watch(Link, topics.LINKS, topics.OF_LINK, on=("UPDATE", "DELETE"))
