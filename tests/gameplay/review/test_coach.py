"""The coach in the replay viewer: who is offered it, its job, its limits and what is kept."""

import json
import zlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gameplay.bots.positions import known_hands
from gameplay.bots.reviewing import decisions_of
from gameplay.review import keeping, limits, revision
from gameplay.review.models import Review, ReviewedHand
from gameplay.review.plays import ended_play
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import as_observed, simulate_hands
from ledger import jobs
from ledger.models import Job, StoredEvent
from ledger.progress import quietly
from tests.factories import MatchFactory, derived_rows, record
from tests.gameplay.review.scenes import RULES, ask, coached, short_hands
from tests.web import text_of, url


@pytest.fixture
def public(club):
    match = MatchFactory(club=club, public=True, seats=3)
    record(match, *short_hands()[0])
    return match


def opened(client, events, rules=RULES):
    text = "".join(write_record(rules, ["张三丰", "乙", "丙", "丁"][: rules.seats], events))
    return client.post(url("open_record"), {"record": SimpleUploadedFile("a", text.encode())})


def test_a_review_is_a_job_that_is_made_once_and_changes_no_score(public, stranger, owner):
    page, before = stranger.get(url("replay", public.stream, 1)), derived_rows()
    events = StoredEvent.objects.count()

    waiting, again = ask(stranger, page), ask(owner, page)
    jobs.start_due_jobs()
    ready = ask(stranger, page)

    assert [each.status_code for each in (waiting, again, ready)] == [202, 202, 200]
    assert "<progress" in waiting.content.decode()
    (job,) = Job.objects.filter(kind="review")
    assert (job.state, job.done > 0) == ("done", True)
    assert "The costliest decisions" in text_of(ready)
    assert (derived_rows(), StoredEvent.objects.count()) == (before, events)


def test_each_decision_is_shown_at_the_move_before_it_with_the_commands_figures(stranger):
    hand = as_observed(RULES, short_hands()[1])
    page = opened(stranger, hand)
    ask(stranger, page)
    jobs.start_due_jobs()
    shown = ask(stranger, page).context

    (known,) = known_hands(read_record("".join(write_record(RULES, "甲乙丙", hand)).encode()))
    true = list(decisions_of(RULES, known))
    # A record's lines count its header.
    assert [(each.move, each.seat, each.loss) for each in shown["decisions"]] == [
        (each.after - 1, each.seat, each.loss) for each in true
    ]
    losses = sorted((each.loss for each in true if each.mistake), reverse=True)
    assert [each.loss for each in shown["costliest"][0]] == losses[:3]
    assert len({curve.dashes for curve in shown["chart"].curves}) == 3
    for each in shown["decisions"]:
        curve = shown["chart"].curves[each.seat]
        assert abs(curve.percents[each.move - 1] - int(each.choices[0].win[:-1])) <= 1


def test_the_order_of_the_cards_to_try_tells_nothing(public, stranger):
    first = coached(stranger, url("replay", public.stream, 1)).context["decisions"][0]

    cards = [each.groups[0] for each in first.to_try]
    assert cards == sorted(cards, key=RULES.game.kinds.index)
    assert len(cards) > 5


def test_a_files_names_and_comments_are_not_stored(stranger):
    deal, first, *rest = short_hands()[0]
    page = opened(stranger, [deal, first | {"comment": "老李说的"}, *rest])
    ask(stranger, page)
    jobs.start_due_jobs()

    assert "张三丰" in text_of(ask(stranger, page))
    stored = json.dumps(list(Job.objects.values("arguments", "result")), ensure_ascii=False)
    stored += zlib.decompress(Review.objects.get().packed).decode()
    assert "张三丰" not in stored
    assert "老李" not in stored
    assert not ReviewedHand.objects.exists()


def test_it_is_not_offered_for_a_hand_in_progress_even_to_a_referee(public, referee):
    record(public, *short_hands()[1][:5])

    page = referee.get(url("replay", public.stream, 2))

    assert page.status_code == 200
    assert "Ask the coach" not in text_of(page)
    assert "Ask the coach" in text_of(referee.get(url("replay", public.stream, 1)))


def test_it_is_not_offered_where_it_has_nothing_to_go_by(stranger):
    observed = [each for each in as_observed(RULES, short_hands()[0]) if each["type"] != "reveal"]
    tiengow = rules_for("tiengow", {}, 4)

    pages = [
        opened(stranger, observed),
        opened(stranger, short_hands()[0][:6]),
        opened(stranger, [{"type": "result", "deltas": [2, -1, -1]}]),
        opened(stranger, next(simulate_hands(tiengow, 1, "a")), tiengow),
    ]

    assert [page.context["ticket"] for page in pages] == [""] * 4


def test_only_the_seats_whose_cards_are_known_are_judged(stranger):
    deal, *moves = short_hands()[0]
    one_known = {"type": "deal", "dealer": deal["dealer"], "hands": [None, deal["hands"][1], None]}
    page = opened(stranger, [one_known, *moves])
    ask(stranger, page)
    jobs.start_due_jobs()

    shown = ask(stranger, page).context

    assert {each.seat for each in (*shown["decisions"], *shown["chart"].curves)} == {1}


def test_a_ticket_is_no_use_once_its_match_is_closed_to_the_reader(club, owner, stranger):
    private = MatchFactory(club=club, seats=3)
    record(private, *short_hands()[0])
    page = owner.get(url("replay", private.stream, 1))

    forged = stranger.post(url("coach"), {"ticket": page.context["ticket"][1:]})

    assert ask(stranger, page).status_code in (302, 403)
    assert (forged.status_code, "Load the page again" in text_of(forged)) == (400, True)
    assert not Job.objects.filter(kind="review").exists()


def test_visitors_are_limited_by_address_and_in_all_but_an_account_is_not_by_them(
    stranger, owner, monkeypatch
):
    monkeypatch.setattr(limits, "BY_ADDRESS", limits.BY_ADDRESS._replace(most=1))
    monkeypatch.setattr(limits, "BY_ALL_VISITORS", limits.BY_ALL_VISITORS._replace(most=2))
    pages = [opened(stranger, hand) for hand in short_hands()[:3]]

    def status(page, address):
        return ask(stranger, pages[page], REMOTE_ADDR=f"192.0.2.{address}").status_code

    assert [status(0, 1), status(0, 1), status(1, 1)] == [202, 202, 429]
    assert [status(1, 2), status(2, 3)] == [202, 429]
    assert "asked too often" in text_of(ask(stranger, pages[2]))
    assert ask(owner, pages[2]).status_code == 202


def test_visitors_cannot_fill_the_queue(stranger, owner, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING_FOR_VISITORS", 1)
    first, second = (opened(stranger, hand) for hand in short_hands()[:2])
    ask(stranger, first)

    assert "busy with other hands" in text_of(ask(stranger, second))
    assert "Jobs ahead of it: 1" in text_of(ask(owner, second))


def test_a_draw_does_not_wait_for_a_review(public, stranger):
    ask(stranger, stranger.get(url("replay", public.stream, 1)))
    Job.objects.filter(kind="review").update(state="running", touched="2026-01-01T00:00Z")

    draw = jobs.enqueue("draw", public.tournament, number=2)

    assert jobs.waiting_for(draw).say() == "Waiting to start."


def test_a_failed_job_is_told_and_then_tried_again(public, stranger, monkeypatch):
    page = stranger.get(url("replay", public.stream, 1))
    ask(stranger, page)
    monkeypatch.setattr(keeping, "judge", lambda *given: 1 / 0)
    jobs.start_due_jobs()

    assert "The job failed" in text_of(ask(stranger, page))
    assert ask(stranger, page).status_code == 202


def test_the_store_is_bounded_and_a_new_revision_finds_nothing_in_it(db, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_KEPT", 2)
    plays = [ended_play(RULES, hand) for hand in short_hands()[:3]]
    for play in plays:
        keeping.review_now(play, quietly)

    assert [bool(each) for each in keeping.kept_reviews(plays)] == [False, True, True]
    monkeypatch.setattr(keeping, "revision", lambda: "another")
    assert not any(keeping.kept_reviews(plays))


def test_the_revision_moves_with_the_weights_and_the_reasons(tmp_path, monkeypatch):
    assert {"weights.py", "reasons.py", "reviewing.py", "judging.py"} <= {
        path.name for path in revision.sources()
    }
    source = tmp_path / "weights.py"
    monkeypatch.setattr(revision, "sources", lambda: [source])

    def revision_with(text):
        source.write_text(text)
        return revision.revision.__wrapped__()

    assert revision_with("1") != revision_with("2")
