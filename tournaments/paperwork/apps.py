from django.apps import AppConfig


class PaperworkConfig(AppConfig):
    name = "tournaments.paperwork"

    def ready(self) -> None:
        from clubs.hooks import register_eraser
        from tournaments.paperwork.commands import erase_from_particulars

        register_eraser(erase_from_particulars)
