"""The games that Paiju knows. Adding one takes one line here."""

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from gameplay.rules.changpai.game import Changpai
from gameplay.rules.daer.game import Daer
from gameplay.rules.dice.game import Dice
from gameplay.rules.gupai.game import Gupai
from gameplay.rules.jielong.game import Jielong
from gameplay.rules.options import complete_options
from gameplay.rules.paigow.game import PaiGow
from gameplay.rules.protocol import Game, Rules
from gameplay.rules.tiengow.game import TienGow

_ALL: tuple[Game, ...] = (Daer(), Changpai(), TienGow(), Gupai(), PaiGow(), Jielong(), Dice())

GAMES = {game.id: game for game in _ALL}
# Those at which a person can take a seat.
PLAYABLE = {game.id: game for game in _ALL if game.moves_from_hand}
DEFAULT_GAME = _ALL[0]


def game_named(name: object) -> Game:
    if name is None:
        raise Refused(
            "unknown_game",
            phrase("“game” is missing. The games are: %(games)s.", games=list(GAMES)),
        )
    if type(name) is not str or name not in GAMES:
        cause = phrase(
            "There is no game “%(name)s”. The games are: %(games)s.",
            name=quoted(name),
            games=list(GAMES),
        )
        raise Refused("unknown_game", cause)
    return GAMES[name]


def rules_for(name: object, options: object, seats: int) -> Rules:
    game = game_named(name)
    if seats not in game.seats:
        cause = phrase(
            "%(game)s can't be played by %(seats)s. Its tables seat %(allowed)s.",
            game=game.name,
            seats=seats,
            allowed=game.seats,
        )
        raise Refused("bad_seats", cause)
    return Rules(game, complete_options(game.options, options), seats)


def require_playable(game: Game) -> None:
    if game.id not in PLAYABLE:
        cause = phrase(
            "%(game)s can't be played online. These can: %(games)s.",
            game=game.name,
            games=[each.name for each in PLAYABLE.values()],
        )
        raise Refused("not_playable", cause)


def usual_seats(game: Game) -> int:
    """Four, or as near to it as the game allows."""
    return min(game.seats, key=lambda seats: abs(seats - 4))
