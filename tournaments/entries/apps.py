from django.apps import AppConfig


class EntriesConfig(AppConfig):
    name = "tournaments.entries"

    def ready(self) -> None:
        from clubs.hooks import register_sign_up_finder
        from ledger.feed.topics import watch
        from tournaments.entries.applicants import unmerged_sign_ups
        from tournaments.entries.models import SignUpDetails
        from tournaments.topics import OFFICE

        register_sign_up_finder(unmerged_sign_ups)
        watch(SignUpDetails, OFFICE, "tournament")
