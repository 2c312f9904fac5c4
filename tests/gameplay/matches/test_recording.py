"""Entering points and uploading a record, through their pages."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gameplay.matches import commands, queries
from gameplay.matches.viewer import viewer_of
from gameplay.rules.record import read_record
from ledger import sql
from tests.factories import MatchFactory, derived_rows, record
from tests.services import ROOT
from tests.tabs import Tab
from tests.web import submit, text_of, url

CASES = ROOT / "tests" / "cases" / "daer"
CLEAN = (CASES / "4-seats-tiers-clean.paiju.jsonl").read_bytes()
DEAL = {"type": "deal", "dealer": 0}


def upload(client, match, data):
    return submit(client, url("upload", match.stream), record=SimpleUploadedFile("a.jsonl", data))


def download(client, match):
    return client.get(url("download", match.stream)).content


def outcomes(match):
    return [hand.outcome for hand in queries.hands_of(match)]


class TestMoveByMove:
    def test_a_move_reads_no_more_of_a_long_match_than_of_a_short_one(self, match, monkeypatch):
        run, read = sql._run, []

        def counted(*arguments):
            read.append(len(rows := run(*arguments)))
            return rows

        def rows_for_a_move():
            record(match, {"type": "deal", "dealer": 0, "carry": {}})
            read.clear()
            record(match, {"type": "result", "deltas": [0, 0, 0, 0]})
            return tuple(read)

        monkeypatch.setattr(sql, "_run", counted)

        assert len({rows_for_a_move() for _ in range(5)}) == 1


class TestPointsOnly:
    def test_as_a_chinese_keyboard_types_them(self, match, referee):
        fields = {
            "points0": "＋１０",
            "points1": "－6",
            "points2": "",
            "points3": "−4",
            "winner": 0,
        }

        page = submit(referee, url("points", match.stream), **fields)

        assert page.context["match"].totals == [10, -6, 0, -4]

    @pytest.mark.parametrize(
        ("fields", "words"),
        [
            ({"points0": "10", "points1": "-6"}, "add up to 4"),
            ({"points0": "1.5"}, "whole number"),
            ({}, "Enter the points"),
            ({"points0": "-1", "points1": "1", "winner": "0"}, "can't have lost"),
        ],
    )
    def test_bad_points_stay_in_their_boxes(self, match, referee, fields, words):
        page = submit(referee, url("points", match.stream), **fields)

        assert (page.status_code, outcomes(match)) == (400, [])
        assert words in text_of(page)
        assert all(f'value="{typed}"' in page.content.decode() for typed in fields.values())

    def test_one_sheet_sent_twice_is_one_hand(self, match, referee):
        tab = Tab(referee, url("points", match.stream))
        for _ in range(2):
            tab.send(points0=1, points1=-1)

        assert outcomes(match) == ["entered"]

    def test_a_match_has_a_most_hands(self, match, referee, monkeypatch):
        monkeypatch.setattr(commands, "MOST_HANDS", 1)
        record(match, {"type": "result", "deltas": [0, 0, 0, 0]})

        assert "at most 1 hands" in text_of(submit(referee, url("points", match.stream), points0=0))


class TestUpload:
    @pytest.mark.parametrize("name", ["4-seats-tiers-observed", "3-seats-mingtang-fouls"])
    def test_export_import_export_is_the_same_record(self, club, referee, name):
        data = (CASES / f"{name}.paiju.jsonl").read_bytes()
        original = read_record(data)
        rules = {"seats": original.rules.seats, "options": original.rules.options}
        first, second = (MatchFactory(club=club, **rules) for _ in range(2))

        upload(referee, first, b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n")
        exported = download(referee, first)
        upload(referee, second, exported)

        # Each header names its own match.
        named = zip(
            *(read_record(download(referee, m)).heading for m in (second, first)), strict=True
        )
        again = download(referee, second).decode()
        for own, other in named:
            again = again.replace(own, other, 1)
        assert again.encode() == exported
        assert read_record(exported).replay.as_json() == original.replay.as_json()
        assert viewer_of("system", second.stream).match.totals == original.replay.totals()

    def test_it_goes_in_whole_or_not_at_all(self, match, client_of, club):
        before = derived_rows()
        bad = CLEAN + '{"type": "discard", "seat": 1, "card": "一"}'.encode()

        page = upload(client_of(club.owner, "zh-CN"), match, bad)

        assert "第 207 行：这一盘已经结束" in text_of(page)
        assert (page.status_code, derived_rows()) == (400, before)

    @pytest.mark.parametrize(
        ("data", "words"),
        [
            ((CASES / "3-seats-tiers-clean.paiju.jsonl").read_bytes(), "for 3, but this match"),
            ((CASES / "4-seats-mingtang-clean.paiju.jsonl").read_bytes(), "(scoring) set to"),
            (CLEAN.split(b"\n")[0], "no events"),
            (b"x" * (2 * 1024 * 1024 + 1), "the limit is 2 MiB"),
            (b"[" * 50_000, "levels deep"),
        ],
        ids=["seats", "options", "empty", "large", "deep"],
    )
    def test_a_record_that_does_not_fit(self, match, referee, data, words):
        assert words in text_of(upload(referee, match, data))
        assert outcomes(match) == []

    def test_players_in_other_seats_are_refused(self, match, referee):
        second = viewer_of("system", match.stream).names[1]

        page = upload(referee, match, CLEAN.replace("甲".encode(), second.encode()))

        assert "wrong players" in text_of(page)

    def test_a_longer_copy_adds_only_what_is_new(self, match, referee):
        upload(referee, match, b"\n".join(CLEAN.split(b"\n")[:30]))
        upload(referee, match, CLEAN)

        assert "already holds all" in text_of(upload(referee, match, CLEAN))
        assert len(outcomes(match)) == 12

    def test_hands_are_added_after_others_but_never_twice(self, match, referee):
        record(match, {"type": "result", "deltas": [0, 0, 0, 0]})
        upload(referee, match, CLEAN)

        assert "already holds all" in text_of(upload(referee, match, CLEAN))
        header, _, events = CLEAN.partition(b"\n")
        other = b'\n{"type": "result", "deltas": [1, -1, 0, 0]}\n'
        assert "already in the match" in text_of(upload(referee, match, header + other + events))
        assert len(outcomes(match)) == 13

    def test_points_are_not_added_twice_nor_in_another_version(self, match, referee):
        def sheet(*winnings):
            lines = [{"type": "result", "deltas": [each, -each, 0, 0]} for each in winnings]
            return b"\n".join([CLEAN.split(b"\n")[0], *(json.dumps(e).encode() for e in lines)])

        upload(referee, match, sheet(1))
        assert "first 1 events were already" in text_of(upload(referee, match, sheet(1, 2, 3)))
        assert "already holds all" in text_of(upload(referee, match, sheet(2, 3)))
        assert "Line 3: The record begins as" in text_of(upload(referee, match, sheet(1, 5, 3)))
        assert len(outcomes(match)) == 3

    def test_it_does_not_bury_a_hand_in_progress(self, match, referee):
        record(match, DEAL)

        assert "in progress" in text_of(upload(referee, match, CLEAN))
