"""A tournament that was made private, or an import that was hidden, stays so after a restore."""

from uuid import UUID

from frame.phrases import phrase
from ledger.revocations import Revocable, Values, register_revocable
from ledger.store import SYSTEM, CommandContext
from tournaments.archive.importing import hide_import
from tournaments.archive.models import Import
from tournaments.models import Tournament
from tournaments.setup.commands import amend_tournament


def register_revocables() -> None:
    private = Revocable(phrase("Tournaments made private"), _public, _make_private)
    register_revocable("public tournaments", private)
    register_revocable("imports", Revocable(phrase("Imported tournaments hidden"), _shown, _hide))


def _public() -> dict[str, Values]:
    """One that was removed comes back with its backup, but not in public."""
    own = Tournament.objects.exclude(stream__in=Import.objects.values("tournament"))
    rows = own.values_list("pk", "public", "removed")
    return {str(stream): {"public": public and not removed} for stream, public, removed in rows}


def _make_private(stream: str, newer: Values) -> int:
    if newer["public"]:
        return 0
    found = Tournament.objects.get(stream=stream)
    amend_tournament(CommandContext(SYSTEM), found.pk, found.title.text, found.regulations, False)
    return 1


def _shown() -> dict[str, Values]:
    rows = Import.objects.values_list("tournament", "shown")
    return {str(stream): {"shown": shown} for stream, shown in rows}


def _hide(stream: str, newer: Values) -> int:
    if newer["shown"]:
        return 0
    hide_import(SYSTEM, UUID(stream))
    return 1
