from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "gameplay.friends"

    def ready(self) -> None:
        from clubs import hooks
        from gameplay.friends import personal_data
        from gameplay.friends.models import Room, RoomPlayer
        from gameplay.friends.queries import ROOM, ROOMS, venue_of
        from gameplay.friends.revocations import CANCELLED_ROOMS
        from gameplay.online.hooks import register_venue_finder
        from ledger.feed.topics import watch
        from ledger.revocations import register_revocable

        register_venue_finder(venue_of)
        register_revocable("waiting rooms", CANCELLED_ROOMS)
        hooks.register_online_guest_finder(personal_data.guests_who_played)
        hooks.register_text_finder(personal_data.names_of_waiting_guests)
        hooks.register_eraser(personal_data.erase_players)
        watch(Room, ROOM, "id")
        watch(Room, ROOMS, "club")
        watch(RoomPlayer, ROOM, "room_id")
        watch(RoomPlayer, ROOMS, "club")
