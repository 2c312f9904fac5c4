"""Looking into backup files, and forging them."""

import json
from zipfile import ZipFile

from ledger.progress import quietly
from paiju.backups import format, restoring


def contents_of(path):
    with format.reading_path(path) as backup:
        return {
            name: sorted(json.dumps(row, sort_keys=True) for row in backup.rows(name))
            for name in backup.manifest.tables
        }


def forge(path, member, change):
    """Change one member's text, leaving the ZIP's own checksums right."""
    with ZipFile(path) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    members[member] = change(members[member])
    with ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)


def forge_manifest(path, change):
    forge(path, "backup.json", lambda text: json.dumps((old := json.loads(text)) | change(old)))


def restore(path, replace=True, progress=quietly):
    with format.reading_path(path) as backup:
        return restoring.restore(backup, replace, progress)


def manifest_of(path):
    with format.reading_path(path) as backup:
        return backup.manifest
