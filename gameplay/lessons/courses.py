"""Which game's course an address means."""

from django.http import Http404

from gameplay.catalogue.enabled_games import offered_or_404
from gameplay.rules.course import Course
from gameplay.rules.protocol import Game


def course_or_404(game_id: str) -> tuple[Game, Course]:
    game = offered_or_404(game_id)
    if game.course is None:
        raise Http404
    return game, game.course
