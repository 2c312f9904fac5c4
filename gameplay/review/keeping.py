"""Reviews that have been made, and the job that makes them."""

import hashlib
import zlib
from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import transaction

from gameplay.review.judging import HandReview, judge
from gameplay.review.models import Review
from gameplay.review.plays import Play
from gameplay.review.revision import revision
from ledger.jobs import Progress
from ledger.progress import part_of

JOB = "review"
# About 3 KiB each. The oldest go first.
MOST_KEPT = 2000


def key_of(play: Play) -> str:
    return hashlib.sha256(f"{revision()} {play.text}".encode()).hexdigest()


def kept_reviews(plays: Sequence[Play]) -> list[HandReview | None]:
    keys = [*map(key_of, plays)]
    packed = dict(Review.objects.filter(key__in=keys).values_list("key", "packed"))
    return [_unpacked(packed[key]) if key in packed else None for key in keys]


def review_now(play: Play, progress: Progress) -> HandReview:
    if review := kept_reviews([play])[0]:
        return review
    review = judge(play, progress)
    packed = zlib.compress(msgspec.json.encode(review))
    with transaction.atomic():
        Review.objects.get_or_create(key=key_of(play), defaults={"packed": packed})
        newest = Review.objects.order_by("-id").values_list("id", flat=True)
        if too_old := newest[MOST_KEPT : MOST_KEPT + 1]:
            Review.objects.filter(id__lte=too_old[0]).delete()
    return review


def review_hands(progress: Progress, digest: str, hands: list[Any]) -> dict[str, Any]:
    """`digest` is there to find the job by."""
    for place, hand in enumerate(hands):
        start, end = (100 * each // len(hands) for each in (place, place + 1))
        review_now(Play.from_json(hand), part_of(progress, start, end))
    return {}


def _unpacked(packed: bytes | memoryview) -> HandReview:
    return msgspec.json.decode(zlib.decompress(packed), type=HandReview)
