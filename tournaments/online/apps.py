from django.apps import AppConfig


class OnlineStagesConfig(AppConfig):
    name = "tournaments.online"
    label = "online_stages"

    def ready(self) -> None:
        from gameplay.online import hooks
        from tournaments.online.lateness import penalise_lateness
        from tournaments.online.links import venue_of
        from tournaments.online.tables import is_time_up

        hooks.register_venue_finder(venue_of)
        hooks.register_round_clock(is_time_up)
        hooks.register_lateness_rule(penalise_lateness)
