"""Which games the installation shows. Matches already recorded stay readable whatever is chosen."""

from collections.abc import Collection

from django.db import transaction
from django.http import Http404

from clubs.access import permissions
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.models import HiddenGame
from gameplay.rules.protocol import Game
from gameplay.rules.registry import GAMES, game_named


def offered_games() -> list[Game]:
    hidden = set(HiddenGame.objects.values_list("game", flat=True))
    return [game for game in GAMES.values() if game.id not in hidden]


def require_offered(game: Game) -> None:
    if game not in offered_games():
        cause = phrase("The administrator has switched %(game)s off on this site.", game=game.name)
        raise Refused("not_offered", cause)


def offered_or_404(game_id: str) -> Game:
    for game in offered_games():
        if game.id == game_id:
            return game
    raise Http404


def choose_games(actor: str, game_ids: Collection[str]) -> None:
    permissions.require_administrator(actor)
    chosen = {game_named(game_id).id for game_id in game_ids}
    if not chosen:
        raise Refused("no_games", phrase("Choose at least one game."))
    with transaction.atomic():
        HiddenGame.objects.filter(game__in=chosen).delete()
        hidden = [HiddenGame(game=game_id) for game_id in GAMES if game_id not in chosen]
        HiddenGame.objects.bulk_create(hidden, ignore_conflicts=True)
