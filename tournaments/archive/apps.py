from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "tournaments.archive"

    def ready(self) -> None:
        from ledger.rebuilding import register_reader
        from ledger.verification import register_auditor
        from tournaments.archive.names import audit_names
        from tournaments.archive.queries import read_for_projectors
        from tournaments.archive.revocations import register_revocables

        register_reader(read_for_projectors)
        register_auditor("tournament", audit_names)
        register_revocables()
