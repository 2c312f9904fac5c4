"""Every form of every page: it counts once, is stopped when stale, and survives Enter and Back.

A new form gets its key from `CommandForm` or `{% command_fields %}`, and its version from `stored`
or `rests_on`. One that needs no version must be named here.
"""

import re
from collections import Counter
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection
from django.template.utils import get_app_template_dirs
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from gameplay.models import Match
from ledger.models import Receipt, StoredEvent
from ledger.versions import Premise, Version
from tests.factories import record, system
from tests.gameplay.desk.scenes import POINTS
from tests.paiju.access.rules import RULES
from tests.paiju.access.scene import undone
from tests.paiju.access.visitors import tables_written
from tests.tabs import forms_in
from tournaments.entries import commands as entries

# A form is named by its route, and by its button where a page has several forms.
# These store nothing, or are held to one use by a password or a one-time link.
NO_KEY = {
    *("set_language", "sign_in", "sign_out", "password", "invitation"),
    *("open_record", "import_members", "import_entries", "forget_player", "coach"),
    *("new_past_event", "correct_past_event"),
    # A browser has one table at each game, so a repeat finds the one that the first opened.
    *("practice", "practice_setup"),
}
# These change nothing that is there.
ONLY_ADD = {
    *("new_club", "new_member", "staff", "tokens", "new_season", "new_series"),
    *("new_tournament", "entries members", "entries filler", "sign_up"),
    *("collections", "collect_hands"),
    *("repeat_tournament", "sign_up_team", "announcements post"),
    *("chosen_awards give", "new_room", "room"),
    *("new_table", "volunteers make", "imports", "ledger", "back_up", "invite_owner"),
    *("add_device", "own_devices", "add_table_time"),
}
# These name one thing and the state to put it in, which is all that they rest on.
NAME_THEIR_CHANGE = {
    *("revoke_token", "withdraw_invitation", "revoke_volunteer", "hide_import"),
    *("screen_remote choose", "screen_remote feature", "screen_remote announce"),
    *("publish_import", "remove_announcement"),
    *("revoke_shared_link", "remove_collected_hand", "withdraw_collection"),
    # Its preview lists all that it rests on.
    "publish_collection",
    "chosen_awards take_back",
    *("check_in", "lift_penalty only", "answer_sign_ups"),
    *("close_club", "reopen_club", "delete_club", "team_officials remove"),
    *("tonight", "night", "publish_boards"),
    *("seat_link", "pause_table"),
}
# A restore replaces everything, whatever it is, after backing it up. It ends the session.
RESTORES = {"restore_stored", "restore_upload", "restore_first"}
# Their version is a field of their own, which their script also reads. It has its own tests.
OWN_VERSION = {"grid": "seen", "volunteer_grid": "seen"}
STALE = "Nothing was saved, because something has changed"
BOOKKEEPING = {"ledger_usage", "django_session"}

pytestmark = pytest.mark.django_db


def pages_of(site):
    for rule in RULES:
        if rule.method == "GET" and not rule.is_api:
            visitor = site.holder_of(rule)
            states = [
                {name: value}
                for name in re.findall(r"<(\w+)>", rule.route)
                for value in site.scene.others_for(rule.route, name)
            ]
            addresses = (site.scene.address_of(rule, **visitor.ids | ids) for ids in [{}, *states])
            # Another state may be the usual one of this route.
            yield from ((visitor, address) for address in dict.fromkeys(addresses))


def browser_of(visitor):
    client = Client(headers={"accept-language": "en"})
    client.cookies.load(visitor.cookies)
    return client


class Found:
    def __init__(self, visitor, page, form):
        self.visitor, self.page, self.form = visitor, page, form
        self.action = urljoin(page, form.attributes.get("action", ""))
        self.button = next((each for each in form.buttons if "disabled" not in each), {})
        pressed = self.button["value"] if self.button.get("name") == "form" else ""
        self.name = f"{resolve(urlsplit(self.action).path).url_name} {pressed}".strip()

    @property
    def version(self):
        return Version.read(self.form.values.get("expected", [""])[0])

    def send(self, typed, **instead):
        """With its empty boxes filled, so that most forms get as far as their command."""
        data = self.form.values
        for each in self.form.controls:
            if "required" in each and not each["sends"] and each.get("type") != "file":
                data[each["name"]] = typed.get(each["name"], 1)
        if "name" in self.button:
            data[self.button["name"]] = self.button.get("value", "")
        events, receipts = StoredEvent.objects.count(), Receipt.objects.count()
        with tables_written() as written, CaptureQueriesContext(connection) as queries:
            client = browser_of(self.visitor)
            response = client.post(self.action, data | instead)
        is_undone = any(each["sql"].startswith("ROLLBACK") for each in queries)
        response.written = set() if is_undone else written - BOOKKEEPING
        response.written |= {"events"} if StoredEvent.objects.count() > events else set()
        response.written |= {"receipts"} if Receipt.objects.count() > receipts else set()
        response.is_stale = STALE in response.content.decode() or any(
            STALE in str(message) for message in response.wsgi_request._messages
        )
        return response


def forms_at(pages):
    for visitor, address in pages:
        response = browser_of(visitor).get(address)
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            for form in forms_in(response.content.decode()):
                if any("disabled" not in each for each in form.buttons):
                    yield Found(visitor, address, form)


@pytest.fixture(scope="module")
def found(built_site, django_db_blocker):
    with django_db_blocker.unblock():
        return list(forms_at(pages_of(built_site)))


@pytest.fixture
def one_of_each(found):
    left_out = NO_KEY | RESTORES
    return {each.name: each for each in reversed(found) if each.name not in left_out}.values()


def test_every_form_has_a_key_and_a_version(found):
    writing = [each for each in found if each.name not in NO_KEY]
    resting_on_nothing = {
        each.name
        for each in writing
        if each.version == Version() and OWN_VERSION.get(each.name) not in each.form.values
    }

    assert len({each.name for each in writing}) > 50
    assert {each.name for each in writing if not each.form.values.get("key")} == set()
    assert {each.name for each in writing if not each.version} == set()
    assert resting_on_nothing - ONLY_ADD - NAME_THEIR_CHANGE - RESTORES == set()


def test_a_form_that_the_walk_did_not_meet_has_them_too():
    gives_both = (
        r"command_fields|\{\{ forms?\b|hidden_fields|fields\.html|remark\.html|clear_results"
    )
    without = {
        path.name
        for folder in get_app_template_dirs("templates")
        if "site-packages" not in folder.parts
        for path in folder.rglob("*.html")
        for form in re.findall(r'<form[^>]*"post".*?</form>', path.read_text("utf-8"), re.DOTALL)
        if not re.search(gives_both, form)
    }

    # The language, signing out, the coach; and a preview, which sends another form's fields again.
    # And the two that seat a browser at its one practice table.
    assert without == {"base.html", "coach.html", "preview.html", "start.html", "setup.html"}


def test_every_stale_form_is_stopped(site, one_of_each):
    passed = {}
    for each in one_of_each:
        gone = Version.of([Premise("Something", "that was there")]).premises
        old = Version(each.version.boxes, each.version.premises | gone)
        with undone():
            response = each.send(site.scene.fields, expected=old.token)
        if response.written or not response.is_stale:
            passed[each.name] = response.status_code, response.written

    assert passed == {}


def test_every_form_counts_once_and_then_leads_to_a_page_that_can_be_reloaded(site, one_of_each):
    faults, saved = [], 0
    for each in one_of_each:
        with undone():
            first, second = (each.send(site.scene.fields) for _ in range(2))
        saved += bool(first.written)
        if first.is_stale:
            faults.append(f"{each.name} is stale though nothing changed")
        if first.written and first.status_code != 302:
            faults.append(f"{each.name} wrote, and answered {first.status_code}")
        if second.written:
            faults.append(f"{each.name} wrote again to {second.written}")

    assert faults == []
    assert saved > 25


def test_play_at_another_table_and_a_check_in_make_no_form_stale(site, found):
    scene = site.scene
    others = Match.objects.filter(tournament=scene.tournament.stream, confirmed=False)
    record(others.exclude(stream=scene.match.stream).first(), POINTS)
    drafted = scene.others_for("", "tournament_id")[0]
    entries.check_in(system(), drafted, [8], False)
    versioned = [each for each in found if each.version not in (None, Version())]

    now = forms_at({each.page: (each.visitor, each.page) for each in versioned}.values())

    versions = {(each.page, each.action, each.name): each.version for each in versioned}
    moved = [
        e.name for e in now if versions.get((e.page, e.action, e.name), e.version) != e.version
    ]
    assert moved == []


def test_enter_presses_only_a_forms_main_button(found):
    def takes_enter(control):
        return control["tag"] == "input" and control.get("type") != "hidden"

    pressed = {
        each.name
        for each in found
        if any(map(takes_enter, each.form.controls))
        and len(each.form.buttons) > 1
        and "disabled" not in each.form.buttons[0]
        and re.search("quiet|link", each.form.buttons[0].get("class", ""))
    }

    assert pressed == set()


def test_back_fills_no_box_by_its_position(found):
    """A browser tells boxes apart only by their form's address and their name."""
    restored = Counter(
        (each.page, each.action, each.name.split()[0], control["name"], each.button.get("value"))
        for each in found
        if each.form.attributes.get("autocomplete") != "off"
        for control in each.form.controls
        if "name" in control
        and control.get("type") != "hidden"
        and control.get("autocomplete") != "off"
    )

    assert {key[2:4] for key, count in restored.items() if count > 1} == set()
