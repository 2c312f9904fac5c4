from django.apps import AppConfig


class PastEventsConfig(AppConfig):
    name = "tournaments.past_events"

    def ready(self) -> None:
        from clubs import hooks
        from tournaments.past_events import personal_data
        from tournaments.past_events.revocations import register_revocables
        from tournaments.past_events.scopes import register_topics

        hooks.register_guest_finder(personal_data.people_in_past_events)
        hooks.register_exporter("past_events", personal_data.export_places)
        hooks.register_merge_guard(personal_data.refuse_rivals)
        hooks.register_text_finder(personal_data.texts_of_past_events)
        register_revocables()
        register_topics()
