from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "gameplay.practice"

    def ready(self) -> None:
        from gameplay.practice.models import PracticeTable
        from ledger.feed.topics import ignore

        # The switch is left unwatched, so that it outdates every kept page.
        ignore(PracticeTable)
