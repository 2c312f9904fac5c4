"""How Paiju opens each database."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

# For each process: the 13 request threads that work, and those for online tables, jobs and backups.
POOL_SIZE = 22


def journal_mode(file: str) -> str:
    """WAL needs memory that all its users share, which computers on a Windows share don't have."""
    return "TRUNCATE" if file.startswith("\\\\") else "WAL"


def database(url: str, sqlite_file: str) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": sqlite_file}
    if url:
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ImproperlyConfigured("DATABASE_URL must begin with postgresql:// or sqlite://")
        config = environ.Env.db_url_config(url)
    if config["ENGINE"].endswith("sqlite3"):
        options = _sqlite_options(config["NAME"])
        # Each of the server's few threads keeps its connection.
        return {**config, "ENGINE": "ledger.sqlite3", "OPTIONS": options, "CONN_MAX_AGE": 600}
    options = _postgresql_options() | config.get("OPTIONS", {})
    # Nothing is acknowledged before it is on the disk, whatever the server's default or the URL
    # says. Of two values the last counts, and only `remote_apply` is stricter than ours.
    given = options.get("options", "")
    if not given.rpartition("synchronous_commit=")[2].startswith("remote_apply"):
        options["options"] = f"{given} -c synchronous_commit=on".strip()
    return {**config, "OPTIONS": options, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}


def describe(config: dict[str, Any]) -> str:
    """Which database it is, without its password."""
    if config["ENGINE"].endswith("sqlite3"):
        return f"SQLite {config['NAME']}"
    place = ":".join(str(config[key]) for key in ("HOST", "PORT") if config[key])
    return f"PostgreSQL {config['NAME']}" + (f" ({place})" if place else "")


def _sqlite_options(file: str) -> dict[str, Any]:
    pragmas = {
        "journal_mode": journal_mode(file),
        # The log shrinks again after an import or a restore.
        "journal_size_limit": 16 * 1024 * 1024,
        "synchronous": "FULL",
        # On macOS a plain sync leaves the commit in the drive's cache.
        "fullfsync": "ON",
        # An erased name is gone from the file's free pages too.
        "secure_delete": "ON",
    }
    return {
        "timeout": 30,
        "init_command": ";".join(f"PRAGMA {name}={value}" for name, value in pragmas.items()),
    }


def _postgresql_options() -> dict[str, Any]:
    return {
        "connect_timeout": 5,
        # Only `ledger.sql` prepares its statements.
        "prepare_threshold": 1,
        "pool": {
            "min_size": 1,
            "max_size": POOL_SIZE,
            "timeout": 5,
            # Left to itself, the pool waits ever longer for a database that is already back.
            "reconnect_timeout": 2,
        },
    }
