"""What was made private, hidden, or erased from an import stays so after a restore."""

from uuid import UUID

from frame.phrases import phrase
from ledger.revocations import Revocable, Values, register_revocable
from ledger.store import SYSTEM, CommandContext
from tournaments.archive.imported_names import erase_names, erased_names
from tournaments.archive.importing import hide_import, publish_import
from tournaments.archive.models import Import
from tournaments.models import Tournament
from tournaments.setup.commands import amend_tournament


def register_revocables() -> None:
    private = Revocable(phrase("Tournaments made private"), _public, _make_private)
    register_revocable("public tournaments", private)
    register_revocable("imports", Revocable(phrase("Imported tournaments hidden"), _imports, _hide))
    erased = Revocable(phrase("Names erased in imported tournaments"), _erased, _erase, True)
    register_revocable("erased imports", erased)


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


def _imports() -> dict[str, Values]:
    rows = Import.objects.values_list("tournament", "shown", "public")
    return {str(stream): {"shown": shown, "public": public} for stream, shown, public in rows}


def _hide(stream: str, newer: Values) -> int:
    if not newer.get("shown", True):
        hide_import(SYSTEM, UUID(stream))
    elif not newer.get("public", True) and Import.objects.get(tournament=stream).public:
        publish_import(SYSTEM, UUID(stream), False)
    else:
        return 0
    return 1


def _erased() -> dict[str, Values]:
    return {
        str(stream): {str(own): name for own, name in erased_names(stream).items()}
        for stream in Import.objects.values_list("tournament", flat=True)
    }


def _erase(stream: str, newer: Values) -> int:
    erase_names(UUID(stream), {UUID(own): name for own, name in newer.items()})
    return len(newer)
