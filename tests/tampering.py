"""What somebody with the database's password could do."""

from django.db import connection


def drop_triggers():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for verb in ("update", "delete", "replace"):
                cursor.execute(f"DROP TRIGGER IF EXISTS ledger_event_no_{verb}")
        else:
            cursor.execute("DROP TRIGGER IF EXISTS ledger_event_append_only ON ledger_event")
