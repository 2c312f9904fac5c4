from django.apps import AppConfig


class PublicityConfig(AppConfig):
    name = "tournaments.publicity"

    def ready(self) -> None:
        from clubs.hooks import register_exporter, register_text_finder
        from ledger.feed.topics import watch
        from ledger.revocations import register_revocable
        from tournaments.publicity.announcements import export_announcements, texts_of_announcements
        from tournaments.publicity.models import Announcement, Picture
        from tournaments.publicity.revocations import ANNOUNCEMENTS, PICTURES
        from tournaments.publicity.topics import PUBLICITY
        from tournaments.topics import OFFICE

        register_text_finder(texts_of_announcements)
        register_exporter("announcements", export_announcements)
        register_revocable("announcements", ANNOUNCEMENTS)
        register_revocable("pictures", PICTURES)
        for model in (Announcement, Picture):
            watch(model, OFFICE, "tournament")
            watch(model, PUBLICITY, "tournament")
