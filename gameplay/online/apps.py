from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "gameplay.online"

    def ready(self) -> None:
        from clubs import hooks
        from gameplay.online import personal_data, revocations
        from gameplay.online.guard import guard_match
        from gameplay.online.interruptions import pause_tables_of
        from gameplay.online.models import OnlineTable, SeatLink
        from gameplay.online.storage import SEAT_LINK, TABLE
        from ledger.feed.topics import CHANGES, watch
        from ledger.revocations import register_revocable
        from ledger.store import register_guard

        register_guard("match", guard_match)
        register_revocable("replaced seat links", revocations.REPLACED_LINKS)
        register_revocable("opened seat links", revocations.OPENED_LINKS)
        hooks.register_eraser(personal_data.erase_devices)
        hooks.register_exporter("devices", personal_data.export_devices)
        hooks.register_closer(pause_tables_of)
        watch(OnlineTable, TABLE, 'SELECT {row}."match" AS subject', apart_from=("due",))
        watch(SeatLink, SEAT_LINK, "id", on=CHANGES, apart_from=("seen",))
