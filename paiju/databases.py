"""How Paiju opens each database."""

import sqlite3
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


def journal_mode(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> str:
    """WAL only where SQLite has mended the rare race in it that can lose a commit."""
    mended = (
        version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    )
    return "WAL" if mended else "TRUNCATE"


def database(url: str, sqlite_file: str) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": sqlite_file}
    if url:
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ImproperlyConfigured("DATABASE_URL must begin with postgresql:// or sqlite://")
        config = environ.Env.db_url_config(url)
    if config["ENGINE"].endswith("sqlite3"):
        # With `secure_delete`, an erased name is gone from the file's free pages too.
        pragmas = {"journal_mode": journal_mode(), "synchronous": "FULL", "secure_delete": "ON"}
        # The default mode fails at once, as "locked", when two writers meet.
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": ";".join(f"PRAGMA {name}={value}" for name, value in pragmas.items()),
        }
    else:
        config["OPTIONS"] = {"connect_timeout": 10, **config.get("OPTIONS", {})}
    # Each of the server's few threads keeps its connection.
    return {**config, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
