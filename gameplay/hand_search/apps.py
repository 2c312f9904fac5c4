from django.apps import AppConfig


class HandSearchConfig(AppConfig):
    name = "gameplay.hand_search"

    def ready(self) -> None:
        from gameplay.hand_search import dating, projections
        from gameplay.hand_search.models import PendingDates, SearchTerm
        from ledger.feed.topics import ignore
        from ledger.jobs import register_standing_job
        from ledger.projections import register_projector

        register_projector("match", projections.project_terms)
        register_standing_job("hand dates", dating.date_matches, dating.is_due)
        ignore(SearchTerm, PendingDates)
