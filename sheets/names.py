"""People's and units' names, and telling them from other text."""

import re
import unicodedata

# With the rare characters, and the private ones that stand in for them in older systems.
HAN = "[\u2e80-\u2fdf\u3007\u3400-\u9fff\ue000-\ufaff\U00020000-\U0003ffff]"
_BY_FREQUENCY = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚"
    "沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤"
    "康易乔赖文施洪辛柯庄温牛樊葛邢安齐伍庞颜倪聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季"
    "裴霍涂成苗谷盛曲翁冉骆蓝路游靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑"
    "景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝"
    "官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖"
    "漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊阿乌母裘亓修邰赫杭况那宿鲜印逯隆茹"
    "诸代战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由傅萧阎上令皇东赧税"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭蔣葉蘇呂盧鍾鐘譚陸韋賈鄒閻龍賀顧龔萬錢嚴歐湯喬賴莊溫齊龐顏聶魯關蘭寧"
    "紀畢單駱藍鮑華饒簡項連麥衛區鄺樂練諸塗"
)
SURNAMES, _COMMONEST = frozenset(_BY_FREQUENCY), frozenset(_BY_FREQUENCY[:100])
DOUBLE_SURNAMES = frozenset(
    re.findall(
        "..",
        "欧阳歐陽司马司馬上官诸葛諸葛司徒皇甫夏侯东方東方令狐尉迟公孙慕容长孙宇文端木轩辕申屠"
        "南宫西门独孤钟离闻人澹台濮阳太史淳于鲜于呼延赫连万俟司空",
    )
)
# They begin with a surname, and are common in notices.
_NO_NAME = re.compile(
    "周[一二三四五六日天末]..|周末|时间|[上下]午|安排|费用|项目|方式|金额|成绩|段位|单打|双打|全[体部天]|高手"
    "|谢谢.*|明天.*|欢迎.*|麻将|常委|文化程度|党员|管理|相片|关系|应[到缴交]|普通会员|.*[子年][组队]"
)

_PADDING = re.compile(f"(?<={HAN}) (?={HAN})")
_DOT = re.compile(f"(?<={HAN}) ?[·•・･‧∙⋅●.．] ?(?={HAN})")
# Text copied from a PDF has these look-alikes in place of characters.
_RADICAL = re.compile("[\u2f00-\u2fd5]")
_CHINESE_NAME = re.compile(f"{HAN}{{2,4}}")
_OTHER_NAME = re.compile(
    f"{HAN}+(·{HAN}+)+|[A-ZÀ-Þ][A-Za-zÀ-ž.'-]*(,? [A-ZÀ-Þ][A-Za-zÀ-ž.'-]*){{1,3}}"
)
_BODY = re.compile(
    "(协会?|協會?|[委工学學商分总總]会|[委工學商分總]會|俱[乐樂]部|[队隊局厂廠馆館站社]|代表[团團]|社[区區]|公司|集团|"
    "街道办?|办事处|中心|[大中小][学學]|[学學][校院]|医院|银行|棋牌室|小区|支部|政府|[村居]委|..[镇鎮乡鄉村县縣市区區]|"
    r"\b(club|team|association|society))$",
    re.I,
)


def unpadded(name: str) -> str:
    """张 伟 is 张伟, and there is one dot for a name such as 阿依古丽·买买提."""
    name = _RADICAL.sub(lambda found: unicodedata.normalize("NFKC", found[0]), name)
    return _DOT.sub("·", _PADDING.sub("", unicodedata.normalize("NFC", name)))


def unnumbered(name: str) -> str:
    return re.sub(rf"^\d+ ?[.．、)）] ?(?={HAN}|[A-Z])", "", name)


def looks_like_name(text: str) -> bool:
    """Only for where no header says so: many a real name does not look like one."""
    name = unpadded(text)
    if _CHINESE_NAME.fullmatch(name):
        if _NO_NAME.fullmatch(name):
            return False
        # Four characters are a double surname, or a father's and a mother's, and two more.
        is_long_enough = len(name) < 4 or {*name[:2]} <= _COMMONEST
        return name[:2] in DOUBLE_SURNAMES or (name[0] in SURNAMES and is_long_enough)
    return bool(_OTHER_NAME.fullmatch(name))


def looks_like_unit(text: str) -> bool:
    name = unpadded(text)
    may_be_person = len(name) < 4 and looks_like_name(name) and name[-1] in "社村乡协"
    return (
        bool(_BODY.search(name))
        and not may_be_person
        and not name.endswith(("领队", "領隊", "带队"))
    )
