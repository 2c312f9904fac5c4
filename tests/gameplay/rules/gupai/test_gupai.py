import pytest

from frame.refusals import Refused
from gameplay.rules.registry import rules_for
from tests.gameplay.rules.scripts import judged, play, refusal, tricks

SIX = ("0:55 55", "0:33 33", "0:22 22")
WITH_A_BONUS = ("0:56", "0:15, 1:16", "1:12 24", "1:46 46", "1:22, 3:33", "3:66")


@pytest.mark.parametrize(
    ("style", "lead", "answer"),
    [
        ("guandianyao", "15", "56"),
        ("guandianyao", "22 22", "66 66"),
        ("guandianyao", "11 11 35", "66 45 36"),
        ("changde", "45", "22"),
        ("changde", "56", "12"),
        ("changde", "56 56", "14 23"),
        ("changde", "45 36", "22 22"),
        ("changde", "66 66", "12 24"),
    ],
)
def test_what_beats_what(style, lead, answer):
    hand = play("gupai", "deal 0", tricks(f"0:{lead}, 1:{answer}"), style=style).hands[0]

    assert hand.stacks == [0, len(lead.split()), 0, 0]


@pytest.mark.parametrize(
    ("style", "script", "code"),
    [
        ("guandianyao", "0 play 56; 1 play 66", "too_low"),
        ("guandianyao", "0 play 12; 1 play 66", "too_low"),
        ("guandianyao", "0 play 15 15; 1 play 22 22", "too_low"),
        ("guandianyao", "0 play 15 15; 1 play 12 24", "too_low"),
        ("changde", "0 play 66 45", "no_combination"),
        ("changde", "0 play 22; 1 play 45", "too_low"),
        ("changde", "0 play 12 24; 1 play 66 66", "too_low"),
        ("changde", "0 play 15; 1 play 12 24", "too_low"),
        ("changde", "result 1 -1 0 0", "bad_sum"),
        ("guandianyao", "result 12 0 0 0", "bad_sum"),
    ],
)
def test_an_impossible_move_is_refused(style, script, code):
    assert refusal("gupai", "deal 0", script, style=style) == code


@pytest.mark.parametrize(
    ("played", "deltas"),
    [
        (WITH_A_BONUS, (-4, 4, -5, 5)),
        (("0:55 55", "0:15, 1:16", "1:46 46", "1:22, 3:33", "3:12 24"), (-4, -2, -8, 14)),
        ((*SIX, "0:56 56"), (24, -8, -8, -8)),
        ((*SIX, "0:12 24"), (24, -8, -8, -8)),
        ((*SIX, "0:56", "0:15, 1:16"), (3, 5, -4, -4)),
    ],
    ids=["bonus", "spring", "sweep", "doubled once", "last trick with no stack"],
)
def test_guandianyao_scores_as_the_rules_page_says(played, deltas):
    assert judged("gupai", "deal 0", tricks(*played)).deltas == deltas


def test_changde_counts_stacks_and_a_foul_still_sums_to_nothing():
    script = "deal 0;" + tricks(*WITH_A_BONUS)

    assert judged("gupai", script, style="changde").deltas == (1, 5, 0, 6)
    assert judged("gupai", script, "2 penalty other", style="changde").deltas == (4, 4, -12, 4)


def test_only_four_can_play():
    with pytest.raises(Refused, match="can't be played by 3"):
        rules_for("gupai", {}, 3)
