import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.members import commands
from clubs.models import Account, Person, Profile
from clubs.privacy import free_text
from clubs.privacy.erasing import erase, mentions_of
from clubs.privacy.scrubbing import scrubber
from frame.phrases import phrase, to_json
from gameplay.appeals.commands import file_appeal, rule_on_appeal
from gameplay.club_tables.commands import start_table
from gameplay.links.models import Link
from gameplay.matches.queries import hands_of
from gameplay.models import Match
from ledger import jobs
from ledger.models import Job, Note
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from ledger.store import SYSTEM, execute
from ledger.verification import verify
from paiju.backups.saving import back_up
from scoring.seasons import commands as seasons
from tests.factories import (
    AccountFactory,
    ClubFactory,
    MatchFactory,
    TournamentFactory,
    add_members,
    appoint,
    derived_rows,
    draw,
    finish,
    state,
    system,
)
from tests.walking import addresses, crawl, text_in, text_of_bytes
from tests.web import api, submit, text_of, url
from tournaments.entries import commands as entries
from tournaments.entries import penalties, sign_ups
from tournaments.series import commands as series
from tournaments.setup import commands as setup

NAME, MISSPELT, PHONE = "仇梦蝶", "仇孟碟", "13912345678"
TRACES = (NAME, MISSPELT, PHONE, "qiu meng die", "仇 梦 蝶", "139-1234-5678")


@pytest.fixture
def life(committing_db, club, owner, stranger, enrol, account_for):
    """A member whose name and phone have reached every place that keeps words."""
    person = enrol(NAME, phone=PHONE, unit=f"{NAME}队", extra={"住址": "南门"})
    duplicate = enrol(MISSPELT)
    others = add_members(club, 150)
    commands.change_details(system(), club.id, others[0], {"extra": {"介绍人": f"{NAME} {PHONE}"}})
    commands.change_details(system(), club.id, person, {"birth_year": 1950})
    account = account_for(person, account=AccountFactory(username=NAME))
    submit(stranger, url("sign_in"), username=NAME, password="a wrong one")

    tournament = TournamentFactory(
        club=club, players=0, title=f"{NAME}杯", sign_up=True, public=True
    )
    sign_ups.sign_up(system(), tournament.stream, NAME, "", PHONE)
    applicant = UUID(api(owner, "GET", f"clubs/{club.id}/members/?show=guests").json()[0]["person"])
    entries.enter_members(system(), tournament.stream, [person, *others[:3]])
    Link.objects.create(tournament=tournament.stream, label=NAME)
    submit(owner, url("particulars", tournament.stream), referees=f"裁判长：{NAME} {PHONE}")
    (match,) = draw(tournament)
    penalties.penalise(system(), tournament.stream, 1, "lateness", 1, "仇 梦 蝶 139-1234-5678", 5)
    finish(match, 6, -2, -2, -2)
    hand = hands_of(match).get().id
    appeal = file_appeal(system(), match.stream, hand, match.people.index(others[0]), f"{NAME}看牌")
    rule_on_appeal(system(), match.stream, appeal["appeal"], False, f"{NAME}没有看")
    table = start_table(system(), club.id, "daer", [duplicate, *others[:3]])["id"]
    finish(Match.objects.get(stream=table), 3, -1, -1, -1)
    for each in (duplicate, applicant):
        submit(owner, url("merge", club.id, person, each))
    dates = [timezone.localdate() + timedelta(days=days) for days in (-1, 1)]
    season = seasons.SEASONS.create(
        system(), club.id, name=f"{NAME}赛季", game="daer", first_day=dates[0], last_day=dates[1]
    )
    cup = series.SERIES.create(
        system(), club.id, name=f"{NAME}系列", tournaments=[tournament.stream]
    )
    jobs.start_due_jobs()
    ids = {"club_id": club.id, "person_id": person, "tournament_id": tournament.stream}
    ids |= {"season_id": season["id"], "series_id": cup["id"], "board": "leaderboard"}
    return SimpleNamespace(
        person=person,
        account=account,
        tournament=tournament,
        addresses=addresses(**ids, match_id=match.stream, hand_id=hand, game_id="daer", kind="csv"),
    )


def tables():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            yield table, text_of_bytes(str(cursor.fetchall()).encode())
    yield "sessions", str([each.get_decoded() for each in Session.objects.all()])


def files():
    """The data folder, with SQLite's own file and its journal."""
    for path in Path(settings.DATA).rglob("*"):
        if path.is_file():
            yield path.name, text_of_bytes(path.read_bytes())


def holding_a_trace(places):
    return {place for place, text in places if any(trace in text for trace in TRACES)}


def test_erasing_leaves_the_name_and_phone_nowhere(life, club, owner, client_of, tmp_path):
    Account.objects.filter(id=club.owner.id).update(is_administrator=True)
    signed_in = client_of(life.account)
    assert len(holding_a_trace((each, text_in(owner.get(each))) for each in life.addresses)) > 20
    assert len(holding_a_trace(tables())) >= 8
    assert holding_a_trace(files()) or connection.vendor != "sqlite"
    totals = list(Match.objects.order_by("stream").values_list("totals"))

    done = submit(owner, url("erase_member", club.id, life.person), name="qiumengdie")
    jobs.start_due_jobs()

    assert "now read “匿名 Anonymous 1”" in text_of(done)
    assert holding_a_trace(tables()) == set()
    assert holding_a_trace(files()) == set()
    assert holding_a_trace(crawl(owner, life.addresses).items()) == set()
    assert list(Match.objects.order_by("stream").values_list("totals")) == totals
    assert "匿名 Anonymous 1" in text_of(owner.get(url("leaderboard", life.tournament.stream)))
    assert signed_in.get(url("club", club.id)).url.startswith("/sign-in/")
    setup.finish_tournament(system(), life.tournament.stream)
    back_up(tmp_path / "new.paiju-backup")
    kept = {
        "archive": text_in(owner.get(url("download_archive", life.tournament.stream))),
        "backup": text_of_bytes((tmp_path / "new.paiju-backup").read_bytes()),
    }
    assert all("匿名 Anonymous 1" in text for text in kept.values())
    assert holding_a_trace(kept.items()) == set()
    assert verify(quietly).sound
    rows = derived_rows()
    rebuild(quietly)
    assert derived_rows() == rows


def test_a_persons_data_is_exported_whole_and_alone(life, club, client_of):
    response = client_of(life.account).get(url("export_member", club.id, life.person))

    data = response.json()
    assert (data["details"]["phone"], data["details"]["extra"]) == (PHONE, {"住址": "南门"})
    assert {each["name"] for each in data["merged"]} == {NAME, MISSPELT}
    assert data["account"] == {"username": NAME, "role": "member"}
    assert data["sign_ups"][0]["contact"] == PHONE
    assert data["entries"][0]["penalties"][0]["kind"] == "lateness"
    assert [len(each["hands"]) for each in data["matches"]] == [1, 1]
    assert data["matches"][1]["points"] == 3
    assert "选手" not in response.content.decode()


def test_erased_people_are_told_apart_and_cannot_be_named_again(club, owner):
    tournament = TournamentFactory(club=club, players=1)
    entries.enter_guests(system(), tournament.stream, [("赵甲", "")])

    for entrant in state(tournament).entrants.values():
        api(owner, "DELETE", f"clubs/{club.id}/members/{entrant.person}/data/")
    refused = api(owner, "PUT", f"tournaments/{tournament.stream}/entries/2/", {"name": "赵甲"})

    names = [each.name for each in state(tournament).entrants.values()]
    assert (refused.status_code, names) == (400, ["匿名 Anonymous 1", "匿名 Anonymous 2"])
    assert owner.get(url("members", club.id), {"show": "guests"}).context["rows"] == []


def test_namesakes_and_other_clubs_are_left_alone(club, owner, enrol):
    person, namesake = enrol("张伟"), enrol("张伟")
    elsewhere = MatchFactory(club=ClubFactory())
    penalties.penalise(system(), elsewhere.tournament, 1, "lateness", 1, "和张伟一起迟到", 5)
    assert "merge the two first" in text_of(owner.get(url("erase_member", club.id, person)))

    submit(owner, url("erase_member", club.id, person), name="张伟")

    assert list(Person.objects.filter(name="张伟").values_list("id", flat=True)) == [namesake]
    assert Note.objects.get().text == "和张伟一起迟到"


def test_a_town_of_the_same_name_is_no_mention(club, owner, enrol):
    person = enrol("金山")
    others = [enrol("赵甲", unit=unit) for unit in ("金山镇老协", "金山队", "金山市场部")]
    match = MatchFactory(club=club)
    penalties.penalise(system(), match.tournament, 1, "lateness", 1, "金山村长从金山镇来", 5)
    everywhere = [each.id for each in mentions_of(SYSTEM, club.id, person)]

    submit(owner, url("erase_member", club.id, person), name="金山", blot=everywhere)

    units = [Profile.objects.get(person=each).unit for each in others]
    assert units == ["金山镇老协", "□□队", "□□市场部"]
    assert Note.objects.get().text == "□□村长从金山镇来"


def test_erasing_while_a_vacuum_is_ending_gets_its_own_vacuum(club, owner, enrol):
    first, second = enrol("赵甲"), enrol("钱乙")
    submit(owner, url("erase_member", club.id, first), name="赵甲")
    Job.objects.update(state="running")

    submit(owner, url("erase_member", club.id, second), name="钱乙")

    assert Job.objects.filter(kind="sweep", state="queued").count() == 1


def test_erasing_takes_the_name_and_the_right_to_end_their_role(
    club, owner, client_of, enrol, account_for
):
    person = enrol("赵甲")
    account_for(person, account=club.owner)
    address, organizer = url("erase_member", club.id, person), client_of(appoint(club, "organizer"))

    assert "not this person's name" in text_of(submit(owner, address, name="钱乙"))
    assert submit(organizer, address, name="赵甲").status_code == 403
    assert "needs an owner" in text_of(submit(owner, address, name="赵甲"))
    assert Person.objects.get(id=person).name == "赵甲"


def test_stored_answers_and_jobs_lose_the_name_and_keep_their_form(club, owner, enrol):
    person, ctx = enrol("Name"), system()
    told = {"told": [to_json(phrase("Only %(name)s", name="Name"))]}
    job = Job.objects.create(kind="draw", stream=club.id, state="failed", result=told)
    execute(ctx, club.id, "ask", lambda ledger: {"name": "Name"})

    submit(owner, url("erase_member", club.id, person), name="Name")

    job.refresh_from_db()
    assert jobs.told_of(job)[0].say() == "Only □□"
    assert execute(ctx, club.id, "ask", lambda ledger: None)["name"] == "□□"


def test_an_erased_members_link_stops_working(club, owner, stranger, enrol):
    person = enrol("赵甲")
    token = invitations.invite_member(actor_of(club.owner), club.id, person)

    submit(owner, url("erase_member", club.id, person), name="赵甲")

    assert stranger.get(url("invitation", token)).status_code == 410


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("张伟", "张 伟和张伟明说", "□□和张伟明说"),
        ("Li Na", "LI NA, lina, Li Nan, 请Li Na来", "□□, □□, Li Nan, 请□□来"),
        ("Lü", "lü", "□□"),
        ("王", "王 王五", "□ 王五"),
        ("a.b(", "a.b( axb(", "□□ axb("),
        ("赵甲", "打１３８ ００００ ０００１或0830-1234567，第1234桌", "打□□或□□，第1234桌"),
    ],
)
def test_a_mention_is_blotted_out_and_other_words_stay(name, text, left):
    scrub = scrubber([name], ["+86 138-0000-0001 / 0830-1234567"], ["张伟明"])

    assert scrub(text) == left


def test_a_large_file_is_rewritten_only_once_the_tables_are_quiet(club, owner, enrol, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite's file is rewritten")
    monkeypatch.setattr(free_text, "QUICK_VACUUM", 0)
    submit(owner, url("erase_member", club.id, enrol("赵甲")), name="赵甲")

    jobs.start_due_jobs()

    job = Job.objects.get(kind="sweep")
    assert "nothing has been recorded" in jobs.waiting_for(job).say()
    monkeypatch.setattr(free_text, "QUIET", timedelta())
    assert jobs.waiting_for(job).say() == "Waiting to start."


def test_a_vacuum_that_a_reader_holds_up_is_run_again(committing_db, club, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has such a log")
    monkeypatch.setattr(free_text, "CHECKPOINT_WAIT_MS", 1)
    file, name = connection.settings_dict["NAME"], "仇梦蝶"
    (person,) = commands.add_members(system(), club.id, [name])["people"]

    def after_a_pass():
        jobs.start_due_jobs()
        return Job.objects.get(kind="sweep").state, name.encode() in Path(
            f"{file}-wal"
        ).read_bytes()

    with closing(sqlite3.connect(file)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM ledger_event")
        erase(system(), club.id, UUID(person))
        assert after_a_pass() == ("running", True)
    monkeypatch.setattr(jobs._leases, "expired_among", lambda found: {job.id for job in found})

    assert after_a_pass() == ("done", False)
