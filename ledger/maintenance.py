"""The rebuild and verify jobs. Their results are stored as phrases, to be translated later."""

from typing import Any

from frame.phrases import phrase, to_json
from ledger import jobs, rebuilding, verification
from ledger.jobs import Progress

MOST_FINDINGS_KEPT = 200


def rebuild(progress: Progress) -> dict[str, Any]:
    counts = rebuilding.rebuild(progress)
    jobs.catch_up()
    told = phrase("Rebuilt from %(events)s events in %(streams)s streams.", **counts)
    return {**counts, "told": [to_json(told)]}


def verify(progress: Progress) -> dict[str, Any]:
    report = verification.verify(progress)
    kept = [*report.findings, *report.remarks][:MOST_FINDINGS_KEPT]
    told = [report.summary(), *(each.told() for each in kept)]
    return {
        "streams": report.streams,
        "events": report.events,
        "sound": report.sound,
        "told": [to_json(line) for line in told],
    }
