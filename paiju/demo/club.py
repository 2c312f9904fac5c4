"""An invented club, whose matches are played by the bots through the commands that users call."""

from uuid import UUID

from django.db import transaction

from clubs.accounts import roles
from clubs.administration import commands
from clubs.members import commands as clubs
from clubs.models import Account, Club, Role
from gameplay.catalogue.enabled_games import offered_games
from gameplay.rules.registry import DEFAULT_GAME
from ledger import store
from ledger.store import SYSTEM, CommandContext
from paiju.demo.collection import gather_collection
from paiju.demo.festival import hold_festival
from paiju.demo.games import play_every_game
from paiju.demo.night import play_night
from paiju.demo.reviews import review_final
from paiju.demo.season import play_season
from paiju.demo.tournaments import play_cup, play_open

CLUB_NAME = "示例牌友会 Demo Club"
# The first surnames of the primer, each with a counting word: plainly nobody's name.
NAMES = [
    surname + stem
    for surname, stem in zip(
        "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨", "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳", strict=True
    )
]

_FOUNDING = CommandContext(SYSTEM, "demo")


def demo_club() -> UUID | None:
    return Club.objects.filter(id=_FOUNDING.stream_id("club")).values_list("id", flat=True).first()


def ensure_demo() -> None:
    """It is made whole or not at all, and only once."""
    club = _FOUNDING.stream_id("club")
    with transaction.atomic():
        store.lock([club])
        if demo_club() is None:
            commands.found_club(_FOUNDING, CLUB_NAME, invented=True)
            people = [*map(UUID, clubs.add_members(CommandContext(SYSTEM), club, NAMES)["people"])]
            if DEFAULT_GAME in offered_games():
                hold_festival(club)
                play_cup(club, people)
                review_final()
                play_open(club, people)
                gather_collection(club)
                play_night(club, people)
            play_every_game(club, people)
            play_season(club, people)
            for account in Account.objects.filter(is_administrator=True):
                roles.grant_role(CommandContext(SYSTEM), club, account.id, Role.OWNER)
