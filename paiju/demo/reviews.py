"""The cup's final, as the coach has reviewed it."""

from gameplay.matches.queries import recorded_hands
from gameplay.models import Match
from gameplay.review.accuracy import count_for_players
from gameplay.review.keeping import review_now
from gameplay.review.plays import ended_play
from ledger.progress import quietly
from paiju.demo.tournaments import CREATE_CUP


def cup_final() -> Match | None:
    return Match.objects.filter(tournament=CREATE_CUP.stream_id("tournament"), round=2).first()


def review_final() -> None:
    final = cup_final()
    assert final
    for hand in recorded_hands(final):
        if play := ended_play(final.rules, hand.moves):
            count_for_players(final, hand.id, play, review_now(play, quietly))
