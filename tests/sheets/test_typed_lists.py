"""WeChat chains and other typed lists, of invented people."""

import pytest

from sheets.files import pasted
from sheets.rosters import read_roster
from tests.sheets.forms import people, problems, roster, summary, workbook

A, B, C = "13800000001", "13800000002", "13800000003"
NOTICE = """#接龙
河东社区重阳节大贰比赛
时间：10月18日（周六）下午2点
地点：河东社区活动室
联系人：曾国华 13900000000
请大家按 姓名+电话 的格式接龙，限32人。
例 王小二 13800000000

"""
CHAINS = {
    NOTICE + f"1. 张伟 {A}\n2. 王芳 {B}\n3. \n": f"张伟 {A}; 王芳 {B}",
    "#接龍\n週六打牌\n\n1. 陳國華\n2. 許功蓋": "陳國華; 許功蓋",
    "#Group Note\nSaturday game\n\n1. John Smith\n2. Mary Lee": "John Smith; Mary Lee",
    "#接龙\n比赛须知\n1. 时间：周六\n2. 请自带水杯\n\n1. 张伟\n2. 王芳": "张伟; 王芳",
    "#接龙\n报名名单\n姓名 电话\n1. 张伟\n2. 王芳": "张伟; 王芳",
    "#接龙\n周六下午，老地方，欢迎参加，谢谢\n1. 张伟": "张伟",
    "#接龙\n1. 幸福一生\n2. 老王\n3. 阿芳🌹": "幸福一生; 老王; 阿芳",
    f"#接龙\n1. 幸福一生 张伟 {A}\n2. 王芳 王芳 {B}": f"张伟 {A}; 王芳 {B}",
    "1.张伟 2.王芳 3.李强": "张伟; 王芳; 李强",
    "1、张伟；2、王芳；3、李强。": "张伟; 王芳; 李强",
    "①张伟\n②王芳\n（3）李强\n4）刘洋\n5 陈静\n6赵敏\n７．孙丽": (
        "张伟; 王芳; 李强; 刘洋; 陈静; 赵敏; 孙丽"
    ),
    "1. 1.张伟\n2. 2、王芳\n李强": "张伟; 王芳; 李强",
    "1. 张伟，王芳\n2. 李强和刘洋\n3. 陈静/赵敏\n4. 孙丽+周平": (
        "张伟; 王芳; 李强; 刘洋; 陈静; 赵敏; 孙丽; 周平"
    ),
    f"1. 张伟{A} 王芳{B}\n2. 李强：138 0000 0003": f"张伟 {A}; 王芳 {B}; 李强 {C}",
    f"1. 张伟，男，67岁，{A}\n2. 王芳女65岁{B}\n3. 李强-138-0000-0003": (
        f"张伟 {A}; 王芳 {B}; 李强 {C}"
    ),
    "1. 张伟（河东社区）\n2. 河西社区 王芳\n3. 河西社区李强\n4. 刘洋—合江": (
        "张伟 河东社区; 王芳 河西社区; 李强 河西社区; 刘洋 合江"
    ),
    "1. 河东社区：张伟、王芳\n2. 李强 刘洋 河西社区": (
        "张伟 河东社区; 王芳 河东社区; 李强 河西社区; 刘洋 河西社区"
    ),
    "1. 张伟 已交费\n2. 王芳参加\n3. 李强 晚到10分钟\n4. 刘洋✅\n5. 陈静[玫瑰]": (
        "张伟; 王芳; 李强; 刘洋; 陈静"
    ),
    "1. 张伟（请假）\n2. 王芳 不参加\n3. 李强 领队\n4. 刘洋": "张伟 -; 王芳 -; 李强 -; 刘洋",
    f"1. 姓名：张伟 单位：合江 电话：{A}\n2. 姓名：王芳 电话：{B}": f"张伟 合江 {A}; 王芳 {B}",
    "1. 张 伟\n2. 欧阳 明秀\n3. 王 小 芳\n4. 阿依古丽·买买提\n5. 张伟（大）": (
        "张伟; 欧阳明秀; 王小芳; 阿依古丽·买买提; 张伟（大）"
    ),
    "#接龙\n1. 张伟\n\n#接龙\n1. 张伟\n2. 王芳": "张伟; 王芳",
    "1. 张伟\n2. 张伟": "张伟; 张伟",
    "#接龙\n男子组\n1. 张伟\n女子组\n1. 王芳\n以上共2人": "张伟; 王芳",
    "河东社区：\n1. 张伟\n2. 王芳\n河西社区：\n1. 李强": (
        "张伟 河东社区; 王芳 河东社区; 李强 河西社区"
    ),
}
LINES = {
    "张三 李四 王五": "张三; 李四; 王五",
    "1、赵六\n2、钱七": "赵六; 钱七",
    "2、钱七": "钱七",
    "张 三 李 四": "张三; 李四",
    "张三、亓小明、逄四": "张三; 亓小明; 逄四",
    "周六打牌\n张三\n李四": "张三; 李四",
    "张伟 合江\n王芳 江阳\n李强 叙永": "张伟 合江; 王芳 江阳; 李强 叙永",
    "张伟，合江\n王芳": "张伟 合江; 王芳",
    f"河东社区代表队\n领队：曾国华 {A}\n教练：李强\n队员：张伟、王芳 刘洋": (
        f"曾国华 河东社区代表队 {A} -; 李强 河东社区代表队 -; "
        "张伟 河东社区代表队; 王芳 河东社区代表队; 刘洋 河东社区代表队"
    ),
    "单位：合江\n领队：张伟 队员：张伟、王芳": "张伟 合江; 王芳 合江",
    f"姓名：张伟\n性别：男\n电话：{A}\n\n姓名：王芳\n单位：合江": f"张伟 {A}; 王芳 合江",
    "一、河东社区（2人）\n领 队：曾国华\n男：张 伟\n二、河西社区（1人）\n女：王芳": (
        "曾国华 河东社区 -; 张伟 河东社区; 王芳 河西社区"
    ),
    "会长：张伟\n副会长：王芳（女，苗族）、李强": "张伟; 王芳; 李强",
    "领队\n曾国华\n运动员\n张伟": "曾国华 -; 张伟",
    f"1. A王芳～平安保险{B}\n2. 李强(老李)\n3. 3-2-501 吴军": f"王芳 平安保险 {B}; 李强; 吴军",
    "1. 张伟 合江\n2. 王芳 泸县\n3. 李强 刘小洋": "张伟 合江; 王芳 泸县; 李强; 刘小洋",
    "参赛人员：张伟、王芳、李强，共3人": "张伟; 王芳; 李强",
    "1. 老唐（唐德明）\n2. 幸福一生（王芳）\n3. 老李（江阳）\n4. 刘洋": (
        "唐德明; 王芳; 老李 江阳; 刘洋"
    ),
    "已报名：张伟、王芳\n请假：李强、刘洋": "张伟; 王芳; 李强 -; 刘洋 -",
    "参加：\n1. 张伟\n2. 王芳\n不参加：\n1. 李强": "张伟; 王芳; 李强 -",
    "一、参赛人员\n张伟 王芳 李强\n二、裁判员\n刘洋 陈静": "张伟; 王芳; 李强; 刘洋 -; 陈静 -",
    "1. 陈静老师\n2. 王老师\n3. 张伟 师傅": "陈静; 王老师; 张伟",
    "三队（龙潭村）：张伟、王芳": "张伟 三队; 王芳 三队",
    "一队：张伟、王芳；二队：李强、刘洋": "张伟 一队; 王芳 一队; 李强 二队; 刘洋 二队",
    "【河东社区】\n①张伟 ②王芳\n【河西社区】\n（1）李强（2）刘洋\n以上共4人": (
        "张伟 河东社区; 王芳 河东社区; 李强 河西社区; 刘洋 河西社区"
    ),
}


def paste(text, **answers):
    return read_roster(pasted(text), {f"0.{key}": value for key, value in answers.items()})


@pytest.mark.parametrize("text", [*CHAINS, *LINES], ids=range(len(CHAINS) + len(LINES)))
def test_pasted_or_saved_as_a_file(text):
    expected = (CHAINS | LINES)[text]
    assert summary(paste(text)) == expected
    assert summary(roster(text.replace("\n", "\r\n\r\n").encode("utf-16"))) == expected


def test_a_chain_pasted_into_a_workbook():
    text = next(iter(CHAINS))
    assert summary(roster(workbook([line] for line in text.splitlines()))) == CHAINS[text]


@pytest.mark.parametrize(
    "names",
    [
        ["选手01", "选手02"],
        ["Player 1", "mary", "Smith, Jo", "Jean-Luc O'Neil"],
        ["甲一", "乙二", "赛力克", "老张", "代小兵"],
        ["=1+1", "<b>张伟</b>"],
    ],
)
def test_what_is_pasted_as_names_need_not_look_like_names(names):
    assert [each.name for each in paste("\n".join(names)).people] == names


def test_the_user_says_what_the_second_word_is():
    assert summary(paste("张伟 江阳")) == "张伟; 江阳"
    assert summary(paste("张伟 江阳", words="unit")) == "张伟 江阳"
    assert [each.name for each in paste("Jo, Jr\nAl, Sr", words="whole").people] == [
        "Jo, Jr",
        "Al, Sr",
    ]


def test_somebody_who_brings_others_is_pointed_out():
    text = "1. 张伟+1\n2. 王芳 2人\n3. 李强夫妇\n4. 刘洋"
    assert people(text, "name", "unit") == [
        (name, None) for name in ("张伟", "王芳", "李强", "刘洋")
    ]
    assert [row for row, said in problems(text) if "more people" in said] == [1, 2, 3]
