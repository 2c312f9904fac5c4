"""Characters whose pinyin in a name differs from a dictionary's first reading."""


def _table(**characters: str) -> dict[str, str]:
    return {char: syllable for syllable, chars in characters.items() for char in chars}


# Where families differ (乐 Yue or Le, 盖 Ge or Gai, 覃 Qin or Tan), staff correct the reading.
SURNAMES = _table(
    bi="秘",
    bo="薄",
    chang="长長",
    chao="晁朝",
    chen="谌諶",
    chong="种種重",
    chu="褚",
    du="都",
    ge="盖蓋",
    gou="句",
    kan="阚闞",
    kuai="会會",
    miao="缪繆",
    na="那",
    nai="能",
    nian="粘",
    nie="乜",
    ou="区區",
    piao="朴",
    po="繁",
    qin="覃",
    qiu="仇",
    qu="瞿",
    shan="单單",
    shao="召",
    she="折",
    shen="沈莘",
    sheng="盛",
    wei="隗尉",
    xi="郗",
    xian="冼",
    xie="解",
    xun="郇",
    ye="叶葉",
    yu="於",
    yue="乐樂",
    yun="员員贠",
    zang="藏",
    zeng="曾",
    zha="查査",
    zhai="翟祭",
)

COMPOUND_SURNAMES = {
    "万俟": "mo qi",
    "萬俟": "mo qi",
    "尉迟": "yu chi",
    "尉遲": "yu chi",
    "单于": "chan yu",
    "單于": "chan yu",
    "长孙": "zhang sun",
    "長孫": "zhang sun",
    "澹台": "tan tai",
    "澹臺": "tan tai",
    "令狐": "ling hu",
    "皇甫": "huang fu",
    "乐正": "yue zheng",
    "子车": "zi ju",
    "拓跋": "tuo ba",
}

IN_GIVEN_NAMES = _table(chang="长長", de="得", di="地", du="都", shi="什", zeng="曾", zhuo="着")
