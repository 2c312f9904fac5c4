"""Asking for reviews. Asking again gives the job's progress, and then the reviews."""

import hashlib
from collections.abc import Sequence

from django.http import HttpRequest

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.review.judging import HandReview
from gameplay.review.keeping import JOB, kept_reviews, key_of
from gameplay.review.limits import charge_for_reviews
from gameplay.review.plays import Play
from ledger import jobs
from ledger.models import Job


def ask_for_reviews(request: HttpRequest, plays: Sequence[Play]) -> list[HandReview] | Job:
    digest = hashlib.sha256(" ".join(map(key_of, plays)).encode()).hexdigest()
    # Read before the reviews, so that a job which ends in between is not started again.
    job = Job.objects.filter(kind=JOB, arguments__digest=digest).last()
    kept = [review for review in kept_reviews(plays) if review]
    if len(kept) == len(plays):
        return kept
    if job and job.state == Job.State.FAILED:
        # It is told once, and the next request tries again.
        cause = phrase("%(items)s", items=jobs.told_of(job))
        Job.objects.filter(kind=JOB, arguments__digest=digest, number__lte=job.number).delete()
        raise Refused("review_failed", cause)
    if job and not job.is_over:
        return job
    charge_for_reviews(request, len(plays) - len(kept))
    return jobs.enqueue(JOB, digest=digest, hands=[play.as_json() for play in plays])
