from django.apps import AppConfig


class SharedHandsConfig(AppConfig):
    name = "gameplay.shared_hands"

    def ready(self) -> None:
        from gameplay.shared_hands.models import SharedHand
        from gameplay.shared_hands.revocations import SHARED_HANDS
        from ledger.feed.topics import ignore
        from ledger.revocations import register_revocable

        register_revocable("shared hands", SHARED_HANDS)
        ignore(SharedHand)
