from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "tournaments.archive"

    def ready(self) -> None:
        from ledger.feed.topics import watch
        from ledger.jobs import register_job
        from ledger.rebuilding import register_reader
        from ledger.verification import register_auditor
        from tournaments.archive import resuming
        from tournaments.archive.importing import resume_import
        from tournaments.archive.models import Import, ImportedStream
        from tournaments.archive.names import audit_names
        from tournaments.archive.queries import read_for_projectors
        from tournaments.archive.revocations import register_revocables
        from tournaments.topics import OFFICE

        register_reader(read_for_projectors)
        register_auditor("tournament", audit_names)
        register_job(resuming.JOB, resume_import, put_off=resuming.put_off)
        register_revocables()
        watch(Import, OFFICE, "tournament")
        watch(ImportedStream, OFFICE, "tournament")
