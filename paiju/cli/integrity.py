"""`verify` and `rebuild`."""

from argparse import Namespace

from frame.phrases import from_json
from paiju.cli.console import Console
from paiju.cli.installation import open_existing


def verify(arguments: Namespace, console: Console) -> int:
    open_existing(arguments)
    from ledger import verification

    with console.progress_bar() as progress:
        report = verification.verify(progress)
    for finding in report.findings:
        console.tell(finding.told())
    console.tell(report.summary())
    return 0 if report.sound else 1


def rebuild(arguments: Namespace, console: Console) -> int:
    open_existing(arguments)
    from ledger import maintenance

    with console.progress_bar() as progress:
        result = maintenance.rebuild(progress)
    console.tell(from_json(result["told"][0]))
    return 0
