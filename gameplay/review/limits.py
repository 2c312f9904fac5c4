"""How much thinking one caller may ask for. A review that is kept already costs nothing."""

from math import ceil

from django.http import HttpRequest
from django.utils import timezone

from frame.addresses import subscriber_of
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.review.keeping import JOB
from ledger import jobs
from ledger.rate_limits import RateLimit, period_end

# Of hands. A whole hall may share one address.
BY_ACCOUNT = RateLimit("reviews", 200)
BY_ADDRESS = RateLimit("visitors' reviews", 60)
BY_ALL_VISITORS = RateLimit("all visitors' reviews", 300)
POSITIONS = RateLimit("positions", 3000)
# The ratings wait behind these. Visitors can take only the first few places.
MOST_WAITING, MOST_WAITING_FOR_VISITORS = 12, 6
_QUEUE_SECONDS = 10


class TooMany(Refused):
    def __init__(self, cause: Phrase, seconds: int) -> None:
        super().__init__("throttled", cause)
        self.seconds = seconds


def charge_for_reviews(request: HttpRequest, hands: int) -> None:
    has_account = request.user.is_authenticated
    most = MOST_WAITING if has_account else MOST_WAITING_FOR_VISITORS
    if jobs.under_way().filter(kind=JOB).count() >= most:
        cause = phrase("The coach is busy with other hands. Try again in a moment.")
        raise TooMany(cause, _QUEUE_SECONDS)
    if has_account:
        _take(BY_ACCOUNT, str(request.user.pk), hands)
    else:
        _take(BY_ADDRESS, subscriber_of(request) or "", hands)
        _take(BY_ALL_VISITORS, "", hands)


def charge_for_advice(request: HttpRequest) -> None:
    _take(POSITIONS, str(request.user.pk), 1)


def _take(limit: RateLimit, caller: str, amount: int) -> None:
    if not limit.take(caller, amount):
        seconds = ceil((period_end() - timezone.now()).total_seconds())
        cause = phrase(
            "The coach has been asked too often. Try again in %(minutes)s min.",
            minutes=ceil(seconds / 60),
        )
        raise TooMany(cause, seconds)
