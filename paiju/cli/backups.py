"""`backup` and `restore`."""

from argparse import Namespace
from pathlib import Path

from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.backups import format
from paiju.cli.console import Console
from paiju.cli.installation import explain_database_errors, open_any_release, read_settings, set_up


@explain_database_errors()
def backup(arguments: Namespace, console: Console) -> int:
    open_any_release(arguments, console)
    from paiju.backups import folder, saving

    path = Path(arguments.file).expanduser().absolute()
    if path.is_dir():
        path = folder.new_path(folder.Reason.ASKED, path)
    elif path.exists():
        _require_replaceable(path, arguments.replace)
    with console.progress_bar() as progress:
        manifest = saving.back_up(path, progress)
    console.tell(saving.summary(path, manifest))
    return 0


@explain_database_errors()
def restore(arguments: Namespace, console: Console) -> int:
    with format.reading_path(Path(arguments.file).expanduser()) as file:
        # Before even the data folder is made.
        file.check()
        read_settings(arguments)
        set_up(console)
        from paiju.backups import restoring

        try:
            with console.progress_bar() as progress:
                done = restoring.restore_anywhere(file, arguments.replace, progress, console.tell)
        except Refused as refusal:
            if refusal.code == "not_empty":
                refusal.cause = phrase(
                    "%(why)s Add --replace to replace it; a copy of it is kept.", why=refusal.cause
                )
            raise
    for line in done.messages():
        console.tell(line)
    return 0


def _require_replaceable(path: Path, replace: bool) -> None:
    """Only a backup is ever replaced, so that a slip can't put one in the database's place."""
    name = printable(str(path))
    if path.is_file() and path.stat().st_size == 0:
        return
    if not path.is_file() or not format.could_be_backup(path):
        cause = phrase("“%(name)s” exists, and is no backup. Give another name.", name=name)
        raise Refused("exists", cause)
    if not replace:
        cause = phrase("“%(name)s” exists. Give another name, or add --replace.", name=name)
        raise Refused("exists", cause)
