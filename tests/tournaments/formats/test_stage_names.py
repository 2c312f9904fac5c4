import pytest
from django.utils import translation

from tournaments.domain.regulations import Regulations, Stage
from tournaments.formats.stage_names import stage_name


@pytest.mark.parametrize(
    ("kinds", "names"),
    [
        ("swiss", "正赛"),
        ("swiss final", "预赛 决赛"),
        ("swiss schedule final", "预赛 半决赛 决赛"),
        ("swiss swiss knockout final", "预赛 复赛 半决赛 决赛"),
        ("swiss swiss swiss swiss final", "预赛 复赛（1） 复赛（2） 半决赛 决赛"),
        ("groups knockout", "预赛 决赛阶段"),
        ("swiss groups knockout", "预赛 复赛 决赛阶段"),
    ],
)
def test_a_stage_is_named_by_its_place(kinds, names):
    rules = Regulations("daer", stages=[Stage(kind) for kind in kinds.split()])
    with translation.override("zh-hans"):
        said = [stage_name(rules, n).say(translation.gettext) for n in range(len(rules.stages))]
    assert said == names.split()
