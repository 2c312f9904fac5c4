from django.apps import AppConfig


class ScreenConfig(AppConfig):
    name = "tournaments.screen"

    def ready(self) -> None:
        from ledger.feed.topics import watch
        from tournaments.screen.models import Steering
        from tournaments.screen.scopes import SCREEN

        watch(Steering, SCREEN, "tournament")
