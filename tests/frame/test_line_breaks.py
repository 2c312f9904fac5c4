import random

import pytest

from frame.line_breaks import lines_of, width_of, words_of
from frame.templatetags.pages import unbroken


@pytest.mark.parametrize(
    "words",
    [
        "虚构县|第十二届|“金秋杯”|中老年|大贰|比赛|暨乡镇|邀请赛",
        "2026年|泸州市|首届|全民|健身|运动会|长牌|锦标赛",
        "四川省|非物质|文化遗产|展示|暨重阳节|老年人|大贰比赛",
        "迎新春|职工|骨牌|团体赛|（第3站）",
        "The |Invented |Cup, |2026",
    ],
)
def test_a_title_breaks_between_its_words(words):
    assert words_of(words.replace("|", "")) == tuple(words.split("|"))


def test_lines_are_few_and_even():
    title = "虚构县第十二届“金秋杯”中老年大贰比赛暨乡镇邀请赛"
    assert lines_of(title, 24) == ["虚构县第十二届“金秋杯”", "中老年大贰比赛暨乡镇邀请赛"]
    assert (lines_of(title, 25), lines_of("", 5)) == ([title], [])


def test_any_title_fits_whole_and_no_character_is_left_alone():
    chance = random.Random(2)
    for _ in range(300):
        title = "".join(
            chance.choices("县大贰比赛暨第三届长最老年人杯\U00020bb7", k=chance.randint(2, 100))
        )
        lines = lines_of(title, room := chance.randint(8, 20))
        assert "".join(lines) == title
        assert all(2 <= width_of(line) <= room for line in lines), lines


def test_a_title_stays_text_on_a_page():
    assert (
        unbroken("<b>乡镇邀请赛") == '<span class="unbroken">&lt;b&gt;<wbr>乡镇<wbr>邀请赛</span>'
    )
