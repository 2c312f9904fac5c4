import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.names.pinyin import answers_to, clean_reading, plain, reading_of, sort_key
from frame.refusals import Refused


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("曾小明", "zeng xiao ming"),
        ("单芳", "shan fang"),
        ("單芳", "shan fang"),
        ("仇英", "qiu ying"),
        ("解平", "xie ping"),
        ("区志", "ou zhi"),
        ("查良", "zha liang"),
        ("朴英", "piao ying"),
        ("尉迟明", "yu chi ming"),
        ("万俟文", "mo qi wen"),
        ("长孙安", "zhang sun an"),
        ("吕长江", "lv chang jiang"),
        ("王解放", "wang jie fang"),
        ("张 伟", "zhang wei"),
        ("阿依·古丽", "a yi gu li"),
        ("José Li", "jose li"),
    ],
)
def test_a_surname_is_read_as_a_surname(name, reading):
    assert reading_of(name) == reading


def test_pinyin_order_keeps_each_surname_together():
    ordered = [
        "安平",
        "李伟",
        "李振",
        "利安",
        "区志",
        "朴英",
        "仇英",
        "单芳",
        "西安",
        "解平",
        "曾明",
        "查良",
    ]

    assert sorted(set(ordered), key=sort_key) == ordered


@pytest.mark.parametrize(
    "typed", ["曾", "小明", "zeng", "Zeng Xiao", "zxm", "ＺＸ", "cengxiaoming"]
)
def test_a_name_is_found_however_it_is_asked_for(typed):
    assert answers_to("曾小明", plain(typed))
    assert not answers_to("王大力", plain(typed))


@pytest.mark.parametrize("typed", ["le jia", "Lè Jiā", "lejia", "le4 jia1", "le"])
def test_a_reading_is_corrected_however_it_is_typed(typed):
    assert reading_of("乐嘉", clean_reading("乐嘉", typed)) == "le jia"


def test_the_usual_reading_is_no_correction_and_characters_are_no_reading():
    assert clean_reading("吕芳", "Lǚ Fāng") == ""
    with pytest.raises(Refused, match="not pinyin"):
        clean_reading("乐嘉", "勒家")


@given(st.text(max_size=50), st.text("abnz 3'", max_size=20))
def test_any_name_can_be_sorted_and_searched(name, typed):
    corrected = clean_reading(name, typed)

    assert sorted([sort_key(name, corrected), sort_key("张伟")])
    assert answers_to(name, plain(name), corrected)
    assert not answers_to(name, "no such spelling", corrected)


@pytest.mark.parametrize(
    ("name", "typed"),
    [("王大力", "l"), ("曾小明", "ao"), ("曾小明", "mingxiao"), ("李伟", "lyu"), ("李伟", "'")],
)
def test_a_search_does_not_find_everybody(name, typed):
    assert not answers_to(name, plain(typed))
