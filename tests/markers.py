"""The markers that a test gets from its folder and its fixtures. It may also name them itself."""

# Kits, installing, and real services.
SLOW = ("tests/deploy/", "tests/tools/", "tests/paiju/test_packaging.py")
# A browser test is slow too, but for these.
SHORT_IN_A_BROWSER = ("tests/browser/test_games.py", "tests/browser/test_tokens.py")

# Locks, raw SQL, lookups in JSON, collation, migrations, and odd input for every API route.
WHERE_THE_DATABASE_MATTERS = (
    "tests/ledger/",
    "tests/clubs/members/",
    "tests/clubs/privacy/",
    "tests/clubs/tokens/",
    "tests/clubs/test_migrations.py",
    "tests/gameplay/matches/",
    "tests/scoring/ratings/test_updating.py",
    "tests/paiju/backups/",
    "tests/paiju/operations/",
    "tests/paiju/access/test_schema.py",
    "tests/paiju/access/test_guards.py",
)
# Of any other file, so many tests stand for the rest on PostgreSQL.
FIRST_OF_A_FILE = 3


def add_to(items):
    chosen = {}
    for item in items:
        name, fixtures = item.nodeid, set(item.fixturenames)
        if "chromium" in fixtures:
            item.add_marker("browser")
        is_journey = "chromium" in fixtures and not name.startswith(SHORT_IN_A_BROWSER)
        if is_journey or "postgres" in fixtures or name.startswith(SLOW):
            item.add_marker("slow")
        if "transactional_db" in fixtures:
            item.add_marker("database")
        elif "db" in fixtures:
            first = chosen.setdefault(item.path, set())
            is_first = len(first) < FIRST_OF_A_FILE and item.originalname not in first
            if is_first:
                first.add(item.originalname)
            if is_first or name.startswith(WHERE_THE_DATABASE_MATTERS):
                item.add_marker("database")
