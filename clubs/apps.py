import os

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.administration.revocations import DELETED_CLUBS
        from clubs.privacy.free_text import VACUUM_JOB, vacuum, vacuum_put_off
        from clubs.privacy.revocations import register_revocables
        from clubs.projections import project_club
        from clubs.tokens.models import Token
        from clubs.topics import register_topics
        from ledger.feed.scopes import ACCOUNT
        from ledger.feed.topics import watch
        from ledger.jobs import register_job
        from ledger.projections import register_projector
        from ledger.revocations import register_revocable

        # Names are read one character at a time, and its list of words takes 45 MB a process.
        os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
        register_projector("club", project_club)
        register_job(VACUUM_JOB, vacuum, put_off=vacuum_put_off)
        register_revocables()
        register_revocable("deleted clubs", DELETED_CLUBS)
        register_topics()
        watch(Token, ACCOUNT, "account_id", on=("DELETE",))
