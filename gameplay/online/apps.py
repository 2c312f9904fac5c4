from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "gameplay.online"

    def ready(self) -> None:
        from gameplay.online.guard import guard_match
        from gameplay.online.models import OnlineTable, SeatLink
        from gameplay.online.storage import SEAT_LINK, TABLE
        from ledger.feed.topics import CHANGES, watch
        from ledger.store import register_guard

        register_guard("match", guard_match)
        watch(OnlineTable, TABLE, 'SELECT {row}."match" AS subject', apart_from=("due",))
        watch(SeatLink, SEAT_LINK, "id", on=CHANGES, apart_from=("seen",))
