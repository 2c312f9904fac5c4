"""`verify` and `rebuild`."""

from argparse import Namespace

from frame.phrases import from_json
from paiju.cli.console import Console
from paiju.cli.installation import explain_database_errors, open_existing


@explain_database_errors()
def verify(arguments: Namespace, console: Console) -> int:
    open_existing(arguments, console)
    from ledger import verification

    with console.progress_bar() as progress:
        report = verification.verify(progress)
    for finding in (*report.remarks, *report.findings):
        console.tell(finding.told())
    console.tell(report.summary())
    return 0 if report.sound else 1


@explain_database_errors()
def rebuild(arguments: Namespace, console: Console) -> int:
    open_existing(arguments, console)
    from ledger import maintenance

    with console.progress_bar() as progress:
        result = maintenance.rebuild(progress)
    console.tell(from_json(result["told"][0]))
    return 0
