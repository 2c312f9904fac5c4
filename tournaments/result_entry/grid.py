"""One round's grid, for a referee or a volunteer: its rows, and saving one of them."""

from typing import Any
from uuid import UUID

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import get_language, gettext

from frame.jsonlines import MIB
from frame.previews import PreviewRequired
from gameplay.models import Match
from gameplay.topics import DESK, MATCHES
from ledger.feed.caching import Cache
from ledger.feed.topics import topic, version_of
from ledger.store import Answer
from tournaments.result_entry.commands import enter_sheet
from tournaments.result_entry.forms import SheetForm
from tournaments.result_entry.rows import Row, rows_of

# Every typist asks for them after each save.
_kept_rows: Cache[bytes] = Cache(4 * MIB, len)


class Grid:
    def __init__(self, request: HttpRequest, actor: str, tournament_id: UUID, number: int) -> None:
        self.request, self.actor = request, actor
        matches = Match.objects.filter(tournament=tournament_id, round=number)
        self.matches = matches.order_by("table")
        self._round = tournament_id, number
        self.form: SheetForm | None = None

    @property
    def status(self) -> int:
        return self.form.status if self.form else 200

    def answer(self) -> HttpResponse | None:
        """All but the page itself. The script asks with `?rows`, and is answered in JSON."""
        for_script = "rows" in self.request.GET
        if self.request.method != "POST":
            if not for_script:
                return None
            rows = _kept_rows.get((*self._round, get_language()), self._version, self._rows)
            return HttpResponse(rows, content_type="application/json")
        match = self._posted_match()
        self.form = form = SheetForm(self.request.POST, seats=len(match.seats))
        if for_script:
            return self._answer_script(form, match)
        saved = self._save(form, match)
        return redirect(f"{self.request.get_full_path()}#table-{match.table}") if saved else None

    def context(self) -> dict[str, Any]:
        rows = rows_of([*self.matches])
        by_hand = self.request.GET.get("by") == "hand"
        return {
            "rows": [self._shown(row, by_hand) for row in rows],
            "by_hand": by_hand,
            "stored": {str(row.match.stream): _data(row) for row in rows},
        }

    def _version(self) -> object:
        return version_of(*(topic(kind, self._round[0]) for kind in (MATCHES, DESK)))

    def _rows(self) -> bytes:
        return msgspec.json.encode({r.match.stream: _data(r) for r in rows_of([*self.matches])})

    def _save(self, form: SheetForm, match: Match) -> Answer | None:
        return form.run(
            self.actor,
            lambda ctx, data: enter_sheet(
                ctx, match.stream, data["lines"], data["by_hand"], data["seen"]
            ),
        )

    def _answer_script(self, form: SheetForm, match: Match) -> JsonResponse:
        body: dict[str, Any] = {"saved": None, "refusal": ""}
        try:
            saved = self._save(form, match)
            body |= {"saved": saved and saved["version"], "refusal": form.refusal}
            status = form.status
        except PermissionDenied as denied:
            body["refusal"], status = str(denied) or gettext("You may not do this."), 403
        except PreviewRequired as preview:
            text = "\n".join(line.say(gettext) for line in preview.lines)
            body["preview"], status = {"text": text, "token": preview.token}, 409
        [row] = rows_of([self._posted_match()])
        return JsonResponse(body | {"row": _data(row)}, status=status)

    def _posted_match(self) -> Match:
        try:
            return self.matches.get(stream=UUID(self.request.POST.get("match", "")))
        except (ValueError, Match.DoesNotExist):
            raise Http404 from None

    def _shown(self, row: Row, by_hand: bool) -> dict[str, Any]:
        lines: list[Any] = list(row.lines)
        by_hand, refusal = row.by_hand or (by_hand and not lines and not row.locked), ""
        if self.form and self.form.data["match"] == str(row.match.stream):
            lines, refusal = self.form.typed, self.form.refusal
            by_hand = bool(self.form["by_hand"].value())
        if by_hand or not lines:
            lines = [*lines, [""] * len(row.names)]
        game, options, _ = row.match.rules
        return {
            "row": row,
            "lines": [list(zip(row.names, line, strict=False)) for line in lines],
            "by_hand": by_hand,
            "refusal": refusal,
            "hand_sum": game.hand_sum(options),
        }


def _data(row: Row) -> dict[str, Any]:
    return {
        "names": row.names,
        "lines": row.lines,
        "byHand": row.by_hand,
        "version": row.version,
        "locked": row.locked.say(gettext) if row.locked else "",
    }
