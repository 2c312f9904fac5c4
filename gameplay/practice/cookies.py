"""What a browser keeps: the key to its tables, and how it likes each game set up."""

from contextlib import suppress

import msgspec
from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from frame.refusals import Refused
from gameplay.practice.table import Setup
from gameplay.rules.protocol import Game
from gameplay.rules.registry import rules_for

KEY = "paiju_practice"
_YEAR = 365 * 24 * 60 * 60


def key_of(request: HttpRequest) -> str:
    """The first follows from the CSRF cookie, so that both taps of a double tap have the same.

    The pages that lead here are kept as copies, which can give out no key of their own.
    """
    if key := request.COOKIES.get(KEY):
        return key
    secret = request.META.get("CSRF_COOKIE")
    return salted_hmac(KEY, secret, algorithm="sha256").hexdigest() if secret else ""


def keep_key(request: HttpRequest, response: HttpResponse) -> None:
    _keep(response, KEY, key_of(request))


def setup_of(request: HttpRequest, game: Game) -> Setup:
    """The one that was last chosen, or else the usual one."""
    with suppress(signing.BadSignature, msgspec.ValidationError, Refused):
        kept = signing.loads(request.COOKIES.get(_name(game.id), ""), salt=_name(game.id))
        setup = msgspec.convert(kept, Setup)
        return msgspec.structs.replace(setup, options=setup.rules.options)
    seats = _usual_seats(game)
    return Setup(game.id, rules_for(game.id, None, seats).options, seats)


def keep_setup(setup: Setup, response: HttpResponse) -> None:
    name = _name(setup.game)
    _keep(response, name, signing.dumps(msgspec.to_builtins(setup), salt=name))


def _usual_seats(game: Game) -> int:
    """As near to four as the game allows, with nobody sitting out."""
    options = rules_for(game.id, None, game.seats[0]).options
    dealt_in = [n for n in game.seats if all(game.dealing(options, n, 0).places)]
    return min(dealt_in, key=lambda seats: abs(seats - 4))


def _name(game: str) -> str:
    return f"{KEY}_{game}"


def _keep(response: HttpResponse, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        name, value, _YEAR, path="/practice/", secure=secure, httponly=True, samesite="Lax"
    )
