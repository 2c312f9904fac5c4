from django.apps import AppConfig


class PublicBoardsConfig(AppConfig):
    name = "scoring.public_boards"

    def ready(self) -> None:
        from clubs.topics import CLUB
        from ledger.feed.topics import watch
        from ledger.revocations import register_revocable
        from scoring.public_boards.commands import PUBLIC_BOARDS
        from scoring.public_boards.models import PublicBoards

        register_revocable("public boards", PUBLIC_BOARDS)
        watch(PublicBoards, CLUB, "club")
