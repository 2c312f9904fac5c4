"""The patterns that multiply a win, under each scoring system."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import RANKS
from gameplay.rules.daer.columns import ONE_TWO_THREE, TWO_SEVEN_TEN, Column


class Pattern(NamedTuple):
    name: Phrase
    factor: int


_HONG = phrase("红胡 ten reds or more")
_WU = phrase("乌胡 no red card")
_TIAN = phrase("天胡 on the deal")
_DI = phrase("地胡 on the first discard")

TIERS = {
    "hong": Pattern(_HONG, 2),
    "wu": Pattern(_WU, 4),
    "zimo": Pattern(phrase("自摸 own draw"), 2),
    "tian": Pattern(_TIAN, 2),
    "di": Pattern(_DI, 2),
    "haidi": Pattern(phrase("海底 the last card"), 2),
}

MINGTANG = {
    "qia": Pattern(phrase("恰胡 exactly 10 or 20 hu"), 2),
    "tai": Pattern(phrase("台胡 21 to 26 hu"), 2),
    "jiatai": Pattern(phrase("甲台 27 to 29 hu"), 4),
    "geng": Pattern(phrase("埂胡 30 to 32 hu"), 8),
    "sanshisan": Pattern(phrase("三十三胡 33 to 35 hu"), 16),
    "manguan": Pattern(phrase("满贯 36 hu or more"), 32),
    "wu": Pattern(_WU, 32),
    "zhenzhu": Pattern(phrase("真珠 one red, in 1-2-3"), 16),
    "jiazhu": Pattern(phrase("假珠 one red"), 8),
    "zhengpian": Pattern(phrase("正偏 three reds in one column"), 8),
    "sanpian": Pattern(phrase("散偏 three reds in three columns"), 8),
    "longyin": Pattern(phrase("垅印 four reds as a long"), 32),
    "zhaoyin": Pattern(phrase("招印 four reds as a zhao"), 16),
    "sanyin": Pattern(phrase("散印 four reds in four columns"), 16),
    "lanyin": Pattern(phrase("烂印 four reds, three of them scoring"), 2),
    "hong": Pattern(_HONG, 8),
    "shisan_taibao": Pattern(phrase("十三太保 thirteen reds"), 32),
    "shisi_guandeng": Pattern(phrase("十四观灯 fourteen reds"), 32),
    "shiwu_zhuangyuan": Pattern(phrase("十五状元 fifteen reds or more"), 32),
    "hua": Pattern(phrase("花牌 reds in six columns"), 8),
    "biandijin": Pattern(phrase("遍地金 reds in every column"), 32),
    "tian": Pattern(_TIAN, 16),
    "di": Pattern(_DI, 16),
    "huilong": Pattern(phrase("回龙地胡 the dealer, on the first discard of another"), 8),
    "qizhu": Pattern(phrase("七注 seven peng"), 8),
    "qizhusan": Pattern(phrase("七注伞 a pair and no chi column"), 8),
    "qing": Pattern(phrase("青 no 1-2-3 and no 2-7-10"), 4),
    "piao": Pattern(phrase("飘 no kan, long or zhao"), 2),
    "quanxin": Pattern(phrase("全信 21 small cards or more"), 32),
    "laowang_dengdian": Pattern(phrase("老王登殿 one big card"), 32),
    "shibaxin": Pattern(phrase("十八信 18 small cards or more"), 16),
    "quanda": Pattern(phrase("全大 21 big cards or more"), 32),
    "daizi_shangchao": Pattern(phrase("带子上朝 one small card"), 32),
    "shibada": Pattern(phrase("十八大 18 big cards or more"), 32),
    "zimei_peng": Pattern(phrase("姊妹碰 sister peng"), 4),
    "zimei_kan": Pattern(phrase("姊妹坎 sister kan"), 8),
    "zimei_zhao": Pattern(phrase("姊妹招 sister zhao"), 16),
    "zimei_long": Pattern(phrase("姊妹垅 sister long"), 32),
    "fuqihui": Pattern(phrase("夫妻会 a long and a zhao of one rank"), 32),
    "shuangpiaodai": Pattern(phrase("双飘带 both 1-2-3, twice each"), 32),
    "fuguitu": Pattern(phrase("富贵图 both 2-7-10, twice each"), 32),
    "ershisixi": Pattern(phrase("二十四喜 24 cards or more"), 32),
}

PATTERNS = {"tiers": TIERS, "mingtang": MINGTANG}
HUA_HONG_QING_PIAO_QIA = frozenset({"hua", "hong", "qing", "piao", "qia"})

_HU_BANDS = ((36, "manguan"), (33, "sanshisan"), (30, "geng"), (27, "jiatai"), (21, "tai"))
_SMALL_CARDS = (1 << 8 * RANKS) - 1


def tier_patterns(columns: Sequence[Column], source: str, timing: str | None) -> Iterator[str]:
    reds = sum(column.reds for column in columns)
    if reds >= 10:
        yield "hong"
    elif not reds:
        yield "wu"
    if source == "own_draw":
        yield "zimo"
    if timing in TIERS:
        yield timing


def mingtang_patterns(columns: Sequence[Column], hu: int, timing: str | None) -> Iterator[str]:
    kinds = {column.kind for column in columns}
    with_reds = [column for column in columns if column.reds]
    pile = sum(column.pile for column in columns)
    total, small = cards.size(pile), cards.size(pile & _SMALL_CARDS)
    all_sets = _all_sets(kinds)
    plain = not any(column.kind == "chi" and column.hu for column in columns)
    rows = (
        by_hu(hu),
        _by_reds(with_reds),
        {6: "hua", 7: "biandijin"}.get(len(with_reds)),
        timing if timing in MINGTANG else None,
        all_sets,
        "qing" if plain and with_reds and not all_sets else None,
        "piao" if kinds <= {"chi", "peng"} and not all_sets else None,
        _mostly(small, total - small, "quanxin", "laowang_dengdian", "shibaxin"),
        _mostly(total - small, small, "quanda", "daizi_shangchao", "shibada"),
        _doubled_runs(columns),
        "ershisixi" if total >= 24 else None,
    )
    yield from filter(None, rows)
    yield from _sisters(columns)


def by_hu(hu: int) -> str | None:
    if hu in (10, 20):
        return "qia"
    return next((name for least, name in _HU_BANDS if hu >= least), None)


def _by_reds(with_reds: list[Column]) -> str | None:
    reds = sum(column.reds for column in with_reds)
    if reds == 0:
        return "wu"
    if reds == 1:
        return "zhenzhu" if with_reds[0] in ONE_TWO_THREE else "jiazhu"
    if reds == 3:
        return {1: "zhengpian", 3: "sanpian"}.get(len(with_reds))
    if reds == 4:
        return _four_reds(with_reds)
    if reds >= 15:
        return "shiwu_zhuangyuan"
    if reds >= 10:
        return {13: "shisan_taibao", 14: "shisi_guandeng"}.get(reds, "hong")
    return None


def _four_reds(with_reds: list[Column]) -> str | None:
    if len(with_reds) == 1:
        return "longyin" if with_reds[0].kind == "long" else "zhaoyin"
    if len(with_reds) == 4:
        return "sanyin"
    return "lanyin" if any(column.reds == 3 and column.hu for column in with_reds) else None


def _all_sets(kinds: set[str]) -> str | None:
    if kinds == {"peng"}:
        return "qizhu"
    return "qizhusan" if "pair" in kinds and "chi" not in kinds else None


def _mostly(these: int, others: int, all_: str, all_but_one: str, eighteen: str) -> str | None:
    if these >= 21:
        return all_
    if others == 1:
        return all_but_one
    return eighteen if these >= 18 else None


def _doubled_runs(columns: Sequence[Column]) -> str | None:
    for name, (small, big) in (("shuangpiaodai", ONE_TWO_THREE), ("fuguitu", TWO_SEVEN_TEN)):
        if columns.count(small) >= 2 and columns.count(big) >= 2:
            return name
    return None


def _sisters(columns: Sequence[Column]) -> Iterator[str]:
    sets = {
        cards.KIND[column.cards[0]]: column.kind
        for column in columns
        if column.kind not in ("chi", "pair")
    }
    for kind, small in sets.items():
        big = sets.get(kind + RANKS)
        if big == small:
            yield f"zimei_{small}"
        elif {small, big} == {"long", "zhao"}:
            yield "fuqihui"
