from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "gameplay.review"

    def ready(self) -> None:
        from gameplay.review import keeping
        from gameplay.review.models import REVIEWS, Review, ReviewedHand
        from ledger.feed.topics import ignore, watch
        from ledger.jobs import register_job

        register_job(keeping.JOB, keeping.review_hands)
        ignore(Review)
        watch(ReviewedHand, REVIEWS, "club")
