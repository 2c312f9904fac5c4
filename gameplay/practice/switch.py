"""Whether the site offers practice, and at which games."""

from clubs.access import permissions
from gameplay.catalogue.enabled_games import offered_games
from gameplay.practice.models import PracticeOff
from gameplay.rules.protocol import Game
from gameplay.rules.registry import PLAYABLE


def is_on() -> bool:
    return not PracticeOff.objects.exists()


def practice_games() -> list[Game]:
    return [game for game in offered_games() if game.id in PLAYABLE] if is_on() else []


def switch_practice(actor: str, on: bool) -> None:
    permissions.require_administrator(actor)
    if on:
        PracticeOff.objects.all().delete()
    else:
        PracticeOff.objects.get_or_create(id=1)
