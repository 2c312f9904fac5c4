from django.apps import AppConfig


class HandSearchConfig(AppConfig):
    name = "gameplay.hand_search"

    def ready(self) -> None:
        from gameplay.hand_search import dating, projections
        from gameplay.hand_search.models import PendingDates, SearchTerm
        from gameplay.topics import DESK
        from ledger.feed.topics import ignore, watch
        from ledger.jobs import register_standing_job
        from ledger.projections import register_projector

        register_projector("match", projections.project_terms)
        register_standing_job("hand dates", dating.date_matches, dating.is_due)
        # Terms change only with a hand's row, or when a mark is cleared.
        ignore(SearchTerm)
        watch(PendingDates, DESK, "tournament")
