"""The Chinese keeps to the glossary's words."""

import re

import polib
import pytest

from paiju.config.paths import ROOT, feature_folders
from tools.translations import CATALOGUE

RETIRED = {
    "指纹": "成绩校验码",
    "抽签种子|随机种子": "抽签随机码",
    "账本": "操作记录",
    "陪打": "补位选手",
    "为他们报名": "确认报名",
    "每局分钟数": "每局限时",
    "控制台": "赛事管理",
    "投影(?!仪)": "大屏幕",
    "淘汰表": "淘汰赛对阵图",
    "瑞士制": "积分编排",
    "分组赛": "小组赛",
    "角色": "身份",
    "你": "您",
    "(?<!精彩)(?<!最高的)牌局": "本系统",
}


@pytest.fixture(scope="module")
def messages():
    files = (polib.pofile(str(folder / CATALOGUE)) for folder in feature_folders("locale"))
    return [entry.msgstr for file in files for entry in file if entry.msgid != "Paiju"]


def retired_in(texts):
    return [(new, text) for text in texts for old, new in RETIRED.items() if re.search(old, text)]


def test_no_page_has_a_retired_word(messages):
    assert len(messages) > 1000
    assert retired_in(messages) == []


def test_nor_does_a_guide():
    guides = [*ROOT.glob("docs/*.zh-hans.md")]

    assert guides
    assert retired_in(line for each in guides for line in each.read_text("utf-8").split("\n")) == []
