"""A scorer's fingers, and an organizer who sets the tables up through the API."""

import json

from playwright.sync_api import expect

from gameplay.rules.record import read_record
from gameplay.scorer.forms import as_fields
from ledger.store import new_key
from tests.browser.steps import sign_up

NAMES = ["赵甲", "钱乙", "孙丙", "李丁"]


class Organizer:
    def __init__(self, page, site):
        self.page, self.site = page, site
        sign_up(page, site.link, "组织者")
        self.club = self.api("POST", "clubs/", {"name": "虚构牌友会"})["id"]

    def api(self, method, path, body=None):
        csrf = next(c["value"] for c in self.page.context.cookies() if c["name"] == "csrftoken")
        answer = self.page.request.fetch(
            f"{self.site.url}/api/v1/{path}",
            method=method,
            data=body,
            headers={"X-CSRFToken": csrf, "Idempotency-Key": new_key()},
        )
        assert answer.ok, answer.text()
        return answer.json() if answer.body() else None

    def open_table(self, game="daer", **regulations):
        """The one match of a new tournament."""
        plan = {"title": "虚构公开赛", "game": game, **regulations}
        self.tournament = self.api("POST", f"clubs/{self.club}/tournaments/", plan)["id"]
        base = f"tournaments/{self.tournament}/"
        guests = {"guests": [{"name": name} for name in NAMES], "namesakes": True}
        self.api("POST", f"{base}guests/", guests)
        draft = self.api("POST", f"{base}draft/", {"number": 1, "seed": "s"})
        seating = {"version": draft["version"], "tables": [[1, 2, 3, 4]]}
        version = self.api("PUT", f"{base}draft/", seating)["version"]
        return self.api("POST", f"{base}rounds/", {"number": 1, "version": version})["matches"][0]

    def link_of(self, match):
        return self.site.url + self.api("POST", f"matches/{match}/link/")["path"]

    def record_of(self, match):
        return read_record(self.page.request.get(f"{self.site.url}/matches/{match}/record/").body())


class Fingers:
    """Makes each move the shortest way that the page shows, and counts the taps."""

    def __init__(self, page, game):
        self.page, self.game = page, game
        self.taps = 0

    def tap(self, selector, **how):
        self.page.click(selector, **how)
        self.taps += 1

    def saved(self):
        expect(self.page.locator("#status")).to_have_attribute("data-unsaved", "0")

    def play(self, *events):
        for event in events:
            self.make(event)
            self.saved()

    def make(self, event):
        page, kind, fields = self.page, event["type"], as_fields(event)
        seat = event.get("seat", event.get("dealer", ""))
        button = f'.turns[data-seat="{seat}"] [data-type={kind}]'
        before = page.inner_text("#place")
        if not page.is_visible(button):
            self.tap(f"#name-{seat or 0}")
            self.tap(f"[data-open={kind}]")
        elif page.get_attribute(button, "aria-pressed") != "true" or kind == "deal":
            self.tap(button)
        if page.inner_text("#place") == before:
            self._finish(kind, fields, button)

    def _finish(self, kind, fields, button):
        page, form = self.page, f"[data-form={kind}]"
        ways = page.locator("[data-way]:visible").evaluate_all("all => all.map(b => b.dataset.way)")
        same = [self._alike(json.loads(way)["fields"]) == self._alike(fields) for way in ways]
        last = list(fields.values())[-1] if fields else ""
        if any(same):
            self.tap(f"[data-way] >> nth={same.index(True)}")
        elif page.is_visible("#keys") and last in self.game.kinds:
            self.tap(f'[data-key="{last}"]')
        elif page.is_visible(form) or page.is_visible("#by-hand") or "?" not in last:
            if page.is_visible("#by-hand"):
                self.tap("#by-hand button")
            self.fill(kind, fields)
        else:
            self.tap(button)

    def fill(self, kind, fields):
        page, form = self.page, f"[data-form={kind}]"
        expect(page.locator(form)).to_be_visible()
        before = page.inner_text("#place")
        for name, value in fields.items():
            box = page.locator(f"{form} [name={name}]").first
            if box.get_attribute("type") == "radio":
                if box.is_visible() and not page.is_checked(
                    chip := f'{form} [name={name}][value="{value}"]'
                ):
                    self.tap(chip)
            elif box.get_attribute("data-cards") is None:
                is_list = box.evaluate("box => box.tagName") == "SELECT"
                box.select_option(value) if is_list else box.fill(value)
                self.taps += 2
            elif box.is_visible() and box.input_value() != value:
                if not page.locator(f"{form} .in-use [name={name}]").count():
                    self.tap(f"{form} [name={name}]")
                for card in self.game.split(self.game.spell(value.replace("/", " "))):
                    self.tap(f'{form} [data-card="{card}"]', force=True)
        if kind in self.game.events and page.inner_text("#place") != before:
            return  # It sent itself, and may be open again for the same seat's next roll.
        if page.is_visible(form) and page.locator(f"{form} [name=seat]:checked").evaluate_all(
            "(chips, seat) => chips.every(chip => chip.value == seat)", fields.get("seat")
        ):
            self.tap(f"{form} button:not([type])")

    def _alike(self, fields):
        """The order of a play's tiles, or of a roll's dice, makes no difference."""
        return {
            name: sorted(sorted(self.game.split(part.strip())) for part in value.split("/"))
            for name, value in fields.items()
        }
