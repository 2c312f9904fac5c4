import pytest

from gameplay.rules.jielong.scoring import judge_folds
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.gameplay.rules.scripts import judged, play, refusal, replayed

SECOND = "16 11 11 44 44 13 13 55"
DEAL = {"type": "deal", "dealer": 0, "hands": [None, SECOND, None, None]}
WITHHELD = "0 play 46 / 6; 1 fold ?;"


def test_the_opening_of_the_rules_page():
    hand = play(
        "jielong", "deal 0; 0 play 46 / 6; 1 play 16; 2 fold ?; 3 play 13; 0 play 33"
    ).hands[0]

    assert hand.view(()).status[0].say() == "seat 1 must match a 3."


def test_every_two_seats_settle_and_a_tie_goes_to_the_first_from_the_dealer():
    verdict = judge_folds([["11"], ["66"], ["56", "55", "46", "12"], ["45", "36"]], range(4))

    assert (verdict.deltas, verdict.winner) == ((58, 18, -70, -6), 0)
    assert judge_folds([["13"], ["22"], ["66"], ["13"]], [2, 3, 0, 1]).winner == 3


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("0 play 46", "no_open_end"),
        ("0 play 46 / 5", "no_open_end"),
        ("0 fold ?", "must_lead"),
        ("1 play 16 / 1", "out_of_turn"),
        ("0 play 46 / 6; 1 play 44", "no_match"),
        ("0 play 46 / 6; 1 play 66", "not_held"),
        ("0 play 46 / 6; 1 fold ? ?", "wrong_count"),
    ],
)
def test_an_impossible_move_is_refused(script, code):
    assert refusal("jielong", DEAL, script) == code


@pytest.mark.parametrize(
    "proof",
    [
        "2 fold ?; 3 fold ?; 0 fold ?; 1 play 16",
        f"1 reveal {SECOND[:-3]}",
        f"1 reveal {SECOND[3:]} / 16",
    ],
)
def test_a_withheld_tile_is_reported_at_the_fold_once_the_record_proves_it(proof):
    assert judged("jielong", "deal 0", WITHHELD).fouls == ()
    assert judged("jielong", "deal 0", WITHHELD, proof).fouls == ((4, 1, "withheld_tile"),)


def test_a_penalised_withheld_tile_ends_the_hand_and_the_same_seat_deals():
    script = WITHHELD + "1 penalty withheld_tile"
    hand = play("jielong", DEAL, script).hands[0]

    assert judged("jielong", DEAL, WITHHELD)[:4] == (
        "unfinished",
        (0,) * 4,
        None,
        hand.verdict().fouls,
    )
    assert hand.verdict()[:4] == ("foul", (20, -60, 20, 20), None, ((4, 1, "withheld_tile"),))
    assert hand.succession().dealer == 0
    assert judged("jielong", DEAL, script, foul_points=5).deltas == (5, -15, 5, 5)


@pytest.mark.parametrize(("seats", "tiles"), [(2, 16), (3, 10), (4, 8)])
def test_a_hand_is_pending_until_every_folded_tile_is_named(seats, tiles):
    rules = rules_for("jielong", {}, seats)
    known = next(simulate_hands(rules, 1, "pending"))
    seen = as_observed(rules, known)
    last_naming = max(n for n, event in enumerate(seen) if "face_down" in event)
    waiting, whole = (replayed(rules, e).replay.hands[0] for e in (seen[:last_naming], seen))

    assert len(known) == 1 + seats * tiles
    assert waiting.verdict()[:3] == ("pending", (0,) * seats, None)
    assert waiting.succession().dealer is None
    assert whole.succession().dealer == whole.verdict().winner is not None
