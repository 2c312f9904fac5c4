"""`serve`, `verify`, `rebuild` and `worker`: the commands that open the database."""

import os
import signal
import sys
from argparse import Namespace
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from frame.addresses import is_loopback
from frame.phrases import from_json, phrase, printable
from frame.refusals import Refused
from paiju import places
from paiju.cli.console import Console

# Well above any upload, so that the page, and not the server, is what refuses a large file.
LARGEST_REQUEST = 64 * 1024 * 1024
# Windows' select() takes 512 sockets at most.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else 1000


def serve(arguments: Namespace, console: Console) -> int:
    from waitress.server import create_server

    host = arguments.host
    shared = not is_loopback(host)
    # A laptop's address in the hall is not known beforehand, and may change during the day.
    own_names = f"localhost,127.0.0.1,[::1],{_in_url(host)}"
    os.environ.setdefault("PAIJU_ALLOWED_HOSTS", "*" if shared else own_names)
    os.environ["PAIJU_LISTENS_ON"] = host
    _set_up(arguments)
    call_command("migrate", verbosity=0, interactive=False)

    from clubs.invitations import invite_administrator
    from paiju.demo import demo_club, ensure_demo
    from paiju.wsgi import application

    if arguments.demo:
        ensure_demo()
    try:
        server = create_server(
            application,
            host=host,
            port=arguments.port,
            threads=8,
            connection_limit=MOST_CONNECTIONS,
            asyncore_use_poll=sys.platform != "win32",
            max_request_body_size=LARGEST_REQUEST,
            ident="Paiju",
        )
    except (OSError, ValueError) as error:
        cause = phrase(
            "Can't listen on %(host)s, port %(port)s: %(why)s. Is Paiju already running? "
            "Choose another port with --port.",
            host=host,
            port=arguments.port,
            why=getattr(error, "strerror", None) or error,
        )
        raise Refused("cannot_listen", cause) from None
    port = getattr(server, "effective_port", None) or server.effective_listen[0][1]
    url = f"http://{_in_url({'0.0.0.0': '127.0.0.1', '::': '::1'}.get(host, host))}:{port}/"
    console.tell(phrase("Paiju is running at %(url)s", url=url))
    console.tell(phrase("Its data is in %(folder)s", folder=settings.DATA))
    if shared:
        console.tell(phrase("Other devices on this network can reach it too, over plain HTTP."))
    if token := invite_administrator(demo_club()):
        console.tell(phrase("Open this one-time link to create the administrator:"))
        print(f"\n    {url}join/{token}/\n", flush=True)
    console.tell(phrase("Press Ctrl+C to stop."))
    connection.close()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server.run()
    return 0


def verify(arguments: Namespace, console: Console) -> int:
    _open_existing(arguments)
    from ledger import verification

    report = verification.verify(_no_progress)
    for finding in report.findings:
        console.tell(finding.told())
    console.tell(report.summary())
    return 0 if report.sound else 1


def rebuild(arguments: Namespace, console: Console) -> int:
    _open_existing(arguments)
    from ledger import upkeep

    console.tell(from_json(upkeep.rebuild(_no_progress)["told"][0]))
    return 0


def worker(arguments: Namespace, console: Console) -> int:
    if not os.environ.get("CELERY_BROKER_URL"):
        cause = phrase("Set CELERY_BROKER_URL first. Without it, the server runs its own jobs.")
        raise Refused("no_broker", cause)
    _set_up(arguments)
    from paiju.celery import app

    app.worker_main(["worker", "--concurrency=1", "--loglevel=INFO"])
    return 0


def _set_up(arguments: Namespace) -> None:
    if arguments.data:
        os.environ["PAIJU_DATA"] = arguments.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "paiju.settings"
    try:
        django.setup()
    except OSError as error:
        cause = phrase(
            "The data folder %(folder)s can't be used: %(why)s.",
            folder=printable(str(places.data_folder())),
            why=error.strerror,
        )
        raise Refused("bad_folder", cause) from None


def _open_existing(arguments: Namespace) -> None:
    """A mistyped folder must not pass as an empty, sound ledger."""
    folder = Path(arguments.data).expanduser() if arguments.data else places.data_folder()
    if not os.environ.get("DATABASE_URL") and not (folder / places.DATABASE_FILE).is_file():
        cause = phrase(
            "There is no Paiju database in %(folder)s. Name its folder with --data.",
            folder=printable(str(folder)),
        )
        raise Refused("no_database", cause)
    _set_up(arguments)
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        cause = phrase("The database is not set up for this version. Run “paiju serve” once first.")
        raise Refused("not_migrated", cause)


def _no_progress(done: int, total: int) -> None:
    pass


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
