"""The deals that the lessons play. The other seats' cards are never shown, so none is given."""

from gameplay.rules.protocol import Event

YOU, RIGHT, LEFT = range(3)

# It has every kind of column, and three cards that fit nowhere.
FIRST_DEAL: Event = {
    "type": "deal",
    "dealer": YOU,
    "hands": ["一二三五五八十十壹贰肆伍柒捌捌捌捌玖玖玖拾", None, None],
}
# Three claims away from waiting.
SECOND_DEAL: Event = {
    "type": "deal",
    "dealer": LEFT,
    "hands": ["一二四五六八八八九十十壹贰伍伍柒捌玖玖玖", None, None],
}
# Its only way to eat a 七 breaks up a column.
THIRD_DEAL: Event = {
    "type": "deal",
    "dealer": LEFT,
    "hands": ["一一四五六八八八十十壹贰贰叁伍柒玖玖玖拾", None, None],
}
WIN: Event = {"type": "win", "seat": YOU}


def draw(seat: int, card: str) -> Event:
    return {"type": "draw", "seat": seat, "card": card}


def discard(seat: int, card: str) -> Event:
    return {"type": "discard", "seat": seat, "card": card}


def lay(kind: str, card: str) -> Event:
    return {"type": kind, "seat": YOU, "card": card}


def chi(card: str, *melds: str) -> Event:
    return {**lay("chi", card), "melds": list(melds)}


AFTER_THE_BI = (
    SECOND_DEAL,
    discard(LEFT, "拾"),
    chi("拾", "贰柒拾"),
    discard(YOU, "捌"),
    draw(RIGHT, "陆"),
    draw(LEFT, "五"),
    chi("五", "四五六", "五伍伍"),
    discard(YOU, "壹"),
)
WAITING = (*AFTER_THE_BI, draw(RIGHT, "十"), lay("peng", "十"), discard(YOU, "九"))
WON = (*WAITING, draw(RIGHT, "肆"), draw(LEFT, "叁"), draw(YOU, "三"), WIN)
