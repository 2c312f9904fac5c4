"""An invented club with one of everything, so that every path can name a real object."""

import re
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

import pytest
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.accounts.roles import grant_role
from clubs.members.columns import add_column
from clubs.members.commands import add_people
from clubs.members.merging import merge
from clubs.models import Invitation
from gameplay.appeals import calls, commands
from gameplay.club_tables.commands import start_table
from gameplay.friends.joining import join_as_guest
from gameplay.hand_collections.commands import create_collection
from gameplay.links.commands import revoke_table_link, table_paths
from gameplay.models import Match
from gameplay.move_notes.commands import write_note
from gameplay.shared_hands.commands import share_hand
from ledger import jobs
from ledger.store import SYSTEM
from scoring.public_boards.commands import set_boards_public
from scoring.seasons import commands as seasons
from tests.factories import (
    AccountFactory,
    ClubFactory,
    MatchFactory,
    TournamentFactory,
    add_members,
    appoint,
    draw,
    finish,
    record,
    system,
)
from tests.gameplay.desk.scenes import MISSED_PENG, POINTS, SPOT, hand_of
from tests.gameplay.friends.rooms import open_room
from tests.gameplay.online.tables import Clock, Player, deal, links_to, play_hand
from tests.services import ROOT
from tests.tournaments.online.stages import online_tournament
from tests.tournaments.past_events.standings import enter
from tests.tournaments.public.festivals import picture
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive
from tournaments.entries import commands as entries
from tournaments.entries import penalties, sign_ups
from tournaments.hall import commands as hall
from tournaments.nights import commands as nights
from tournaments.nights.ending import end_night
from tournaments.paperwork.chosen_awards import give_award
from tournaments.past_events.commands import publish_past_event
from tournaments.publicity.announcements import post_announcement
from tournaments.publicity.pictures import set_picture
from tournaments.result_entry import volunteers
from tournaments.rounds import cuts, drawing
from tournaments.series import commands as series
from tournaments.setup import commands as setup
from tournaments.team_officials.commands import write_officials

ARCHIVE = ROOT / "tests/tournaments/archive/version-1.paiju.zip"
RECORD = ROOT / "tests/cases/daer/4-seats-tiers-clean.paiju.jsonl"
STAGES = [{"kind": "swiss", "rounds": 1}, {"kind": "knockout", "players": 8, "advance": 2}]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Scene:
    """Its private tournament is past a cut. Its match has an ended hand, and one in progress."""

    online = None

    def __init__(self, backup):
        # Only while there is no administrator.
        self.first_link = invitations.invite_administrator()
        self.club = ClubFactory()
        self.tournament = TournamentFactory(club=self.club, stages=STAGES, sign_up=True)
        self.past_event = enter(self.club, "1 孙一 甲队 9\n2 孙二 乙队 5", day=timezone.localdate())
        signed_up = sign_ups.sign_up(system(), self.tournament.stream, "张伟", "合江", "")
        self.applicant = signed_up["id"]
        self.amend(sign_up=False)
        self.ids = {"game_id": "daer", "kind": "csv", "board": "leaderboard", "name": "standings"}
        self.ids |= self._play() | self._keep_club() | self._give_links()
        write_officials(self.tournament, {self.ids["person_id"]: ("合江", "领队")})
        self._open_accounts()
        self.ids |= self._teach()
        self._hold_nights()
        self._open_room()
        online = self._play_online()
        set_picture(system(), self.tournament.stream, "logo", picture())
        posted = post_announcement(system(), self.tournament.stream, "午餐在一楼")
        self.ids |= {"picture": "logo", "announcement_id": posted["id"]}
        (self.ids["award_id"],) = give_award(system(), self.tournament.stream, "风尚奖", [1])["ids"]

        archive = Archive(ARCHIVE.read_bytes())
        import_archive(SYSTEM, archive)
        appeal = commands.file_appeal(system(), self.match.stream, self.ids["hand_id"], 0, "不服")
        (merged,) = add_people(system(), self.club.id, [{"name": "刘洋"}], False)["people"]
        merge(system(), self.club.id, self.ids["person_id"], UUID(merged))
        # Where a parameter means something else than it does elsewhere.
        self._ids_under = {
            "/appeals/": {"number": appeal["appeal"]},
            "/archives/": {"tournament_id": archive.manifest.tournament},
            "/backups/": {"name": backup},
            "/columns/": {"number": 1},
            "/online/": online,
            "/replay/": {"number": 1},
            "/seat/": online,
            "/watch/": online,
            "/sign-up/": {"key": signed_up["key"]},
            "/undo/": {"duplicate_id": merged},
            "DELETE ": {"duplicate_id": merged},
        }
        self._others = self._other_states()
        jobs.catch_up()

    def amend(self, public=False, sign_up=False):
        regulations = replace(self.tournament.regulations, sign_up=sign_up)
        setup.amend_tournament(system(), self.tournament.stream, "Open", regulations, public)
        if online := self.online:
            setup.amend_tournament(system(), online.stream, "Online", online.regulations, public)
        publish_past_event(system(), self.past_event, public)
        set_boards_public(system(), self.club.id, public)

    def ids_for(self, rule):
        ids = self.ids.copy()
        for part, others in self._ids_under.items():
            ids |= others if part in str(rule) else {}
        return ids

    def others_for(self, route, name):
        """More real values of a parameter, in other states."""
        return [] if "/archives/" in route else self._others.get(name, [])

    def address_of(self, rule, **ids):
        ids = self.ids_for(rule) | ids
        return re.sub(r"<(\w+)>", lambda found: str(ids[found[1]]), rule.route)

    def _play(self):
        tournament = self.tournament.stream
        for number, match in enumerate(draw(self.tournament)):
            finish(match, 6 + number, 2, -3, -5 - number)
        penalty = penalties.penalise(system(), tournament, 1, "lateness", 1, "迟到", 5)["penalty"]
        cuts.make_cut(system(), tournament, 1)
        self.match = draw(self.tournament)[0]
        hand = hand_of(self.match, *MISSED_PENG, POINTS)
        record(self.match, *MISSED_PENG)
        calls.call_referee(system(), self.match.stream)
        hall.start_clock(system(), tournament, 2, 60)
        return {
            "tournament_id": tournament,
            "job_id": jobs.enqueue("draw", tournament, number=3).id,
            "match_id": self.match.stream,
            "hand_id": hand,
            "penalty": penalty,
            **dict(zip(("move", "seat", "code"), SPOT, strict=True)),
            **{"number": 2, "stage": 1, "slot": 1},
        }

    def _other_states(self):
        drafted = TournamentFactory(club=self.club, sign_up=True, check_in=True)
        entries.check_in(system(), drafted.stream, [*range(1, 9)])
        drawing.draw_round(system(), drafted.stream, 1, "seed")
        over = MatchFactory(club=self.club, stages=STAGES[:1])
        finish(over, 3, -1, -1, -1)
        setup.finish_tournament(system(), over.tournament)
        return {
            "tournament_id": [drafted.stream, over.tournament],
            "match_id": [self.club_table.stream, over.stream],
            "night_id": [self.ended_night],
            "number": [1],
            "kind": ["xlsx"],
        }

    def _keep_club(self):
        club, people = self.club.id, self.match.people
        add_column(SYSTEM, club, "住址")
        table = start_table(system(), club, "daer", [*map(UUID, map(str, people))], hands=12)
        self.club_table = Match.objects.get(stream=table["id"])
        today, week = timezone.localdate(), timedelta(days=7)
        season = {"name": "春季", "game": "daer", "with_tournaments": True}
        season |= {"first_day": today - week, "last_day": today + week}
        cup = {"name": "系列赛", "tournaments": [self.tournament.stream]}
        return {
            "club_id": club,
            "event_id": self.past_event,
            "account_id": appoint(self.club, "referee").id,
            "person_id": people[0],
            "duplicate_id": add_people(system(), club, [{"name": "李娜"}], False)["people"][0],
            "season_id": seasons.SEASONS.create(system(), club, **season)["id"],
            "series_id": series.SERIES.create(system(), club, **cup)["id"],
        }

    def _teach(self):
        club, hand = self.club.id, UUID(str(self.ids["hand_id"]))
        note = write_note(system(), self.match.stream, hand, 1, "开局")["id"]
        shared = share_hand(system(), club, hand, True)
        self.hand_link = shared["path"].split("/")[2]
        collection = create_collection(system(), club, "第一课", hands=[hand])["id"]
        return {"note_id": note, "shared_id": shared["id"], "collection_id": collection}

    def _hold_nights(self):
        """One that has ended, and one with a table in play and enough free for another."""
        club, people = self.club.id, self.match.people
        self.ended_night = nights.begin_night(system(), club, nights.RollCall(people))["id"]
        end_night(system(), self.ended_night)
        night = nights.begin_night(system(), club, nights.RollCall(people))["id"]
        self.ids["night_id"] = night
        nights.draw_tables(system(), night)
        nights.call_roll(system(), night, nights.RollCall(names=["周来宾", "吴来宾"]))

    def _open_room(self):
        """With a guest in it, and seats to spare."""
        room = open_room(self.club)
        join_as_guest(system(), room.id, "周来宾", "a device", "")
        self.ids["room_id"], self.room_link = room.id, room.token

    def _play_online(self):
        """A table with an ended hand, and one in progress. Its last seat's link is not opened."""
        with pytest.MonkeyPatch.context() as patch:
            self.online = online_tournament(3, club=self.club, game="daer", table_size=3, hands=3)
            clock, (match,) = Clock(patch), draw(self.online)
            *opened, unopened = links_to(match)
            players = [Player(match, link.token) for link in opened]
            play_hand(players, clock)
            deal(players, clock)
        self.device_key, self.seat_link = players[0].key, unopened.token
        return {
            "tournament_id": match.tournament,
            "match_id": match.stream,
            "number": 1,
            "person_id": unopened.person,
        }

    def _open_accounts(self):
        # An owner and the administrator at once.
        self.founder = AccountFactory(is_administrator=True)
        grant_role(system(), self.club.id, self.founder.id, "owner")
        self.member, (self.own_person,) = AccountFactory(), add_members(self.club, 1)
        link = invitations.invite_member(actor_of(self.founder), self.club.id, self.own_person)
        invitations.accept(link, self.member)
        self.rival = ClubFactory()
        theirs = MatchFactory(club=self.rival)
        self.rival_ids = {
            "club_id": self.rival.id,
            "tournament_id": theirs.tournament,
            "match_id": theirs.stream,
        }

    def _give_links(self):
        def table_link():
            return table_paths(SYSTEM, [self.match])[self.match.stream].split("/")[2]

        self.revoked_link = table_link()
        revoke_table_link(SYSTEM, self.match)
        self.table_link = table_link()
        volunteer = volunteers.make_link(system(), self.tournament.stream, "王芳")
        self.volunteer_link = volunteer["path"].split("/")[2]
        self.invitation = invitations.invite(actor_of(self.club.owner), self.club.id, "referee")
        waiting = Invitation.objects.get(club=self.club, used=False)
        return {"link_id": volunteer["id"], "invitation_id": waiting.id}

    @property
    def fields(self):
        """A good value for each key that a route asks for, since some read their body first."""
        people = [*map(str, self.match.people)]
        return {
            **dict.fromkeys(["name", "title", "reason", "text", "seed", "heading"], "赵敏"),
            **dict.fromkeys(["version", "stage", "entry", "table", "minutes", "seat", "dealer"], 1),
            **dict.fromkeys(["approve", "running", "upheld", "public"], True),
            **{key: [] for key in ("tables", "grades", "prizes", "members", "lines", "blot")},
            **dict.fromkeys(["round", "first_round"], 2),
            **dict.fromkeys(["commitment", "decision"], "0"),
            **dict.fromkeys(["away", "on", "paused"], True),
            "greeting": "hello",
            "number": 3,
            "move": 1,
            "position": 1,
            "slide": "standings",
            "names": ["赵敏"],
            "guests": [{"name": "赵敏"}],
            "entries": [1],
            "people": people,
            "one": people[0],
            "other": people[1],
            "hand": str(self.ids["hand_id"]),
            "event": POINTS,
            "summary": {"dealer": 0},
            "deltas": [6, -2, -2, -2],
            "ruling": "dismiss",
            "game": "daer",
            "games": ["daer"],
            "role": "referee",
            "scope": "read",
            "day": "2030-01-01",
            "first_day": "2030-01-01",
            "last_day": "2030-12-31",
            "address": "192.168.1.2",
            "username": "newcomer",
            "password": "an invented password",
            "replace": False,
        }

    def body_for(self, route):
        body = self.fields | {"kind": "lateness" if "/penalties/" in route else "verify"}
        if route.endswith("/plans/"):
            return {"title": "赵敏", "game": "daer", "players": 16, "hours": 4, "volunteers": 4}
        if "/rooms/" in route:
            return {"game": "daer", "seats": 3, "device": "0" * 32}
        if route.endswith("/seat/choice/"):
            return body | {"move": None}
        if route.endswith("/team/sign-ups/"):
            return {"unit": "合江", "players": body["guests"]}
        return body | {"people": [self.applicant]} if "/sign-ups/" in route else body
