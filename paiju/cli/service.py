"""`serve`, `migrate` and `worker`: the commands that run an installation."""

import os
import signal
import sys
import threading
import unicodedata
import webbrowser
from argparse import Namespace

from django.conf import settings
from django.db import connection

from frame.addresses import is_loopback
from frame.jsonlines import MIB
from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.cli.console import Console
from paiju.cli.installation import explain_database_errors, read_settings, set_up

# Well above any upload, so that the page, and not the server, is what refuses a large file.
LARGEST_REQUEST = 64 * MIB
# Windows' select() takes 512 sockets at most.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else 1000


@explain_database_errors()
def serve(arguments: Namespace, console: Console) -> int:
    from waitress.server import create_server

    read_settings(arguments)
    host = arguments.host
    shared = not is_loopback(host)
    # A laptop's address in the hall is not known beforehand, and may change during the day.
    os.environ.setdefault("PAIJU_ALLOWED_HOSTS", "*" if shared else _in_url(host))
    os.environ["PAIJU_LISTENS_ON"] = host
    set_up(console)
    from paiju.backups import revocations, schedule

    _upgrade_or_restore(console)

    from paiju.demo.club import ensure_demo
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
    first_link = _print_first_link(url, console)
    schedule.start(console.tell)
    if arguments.open:
        # Some browsers keep their caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[first_link or url], daemon=True).start()
    console.tell(phrase("Press Ctrl+C to stop."))
    connection.close()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server.run()
    revocations.update_before_exit()
    return 0


@explain_database_errors()
def migrate(arguments: Namespace, console: Console) -> int:
    read_settings(arguments)
    set_up(console)
    from paiju.backups import upgrading

    upgrading.upgrade(console.tell)
    console.tell(phrase("The database is set up for this version."))
    site = (
        f"https://{settings.ALLOWED_HOSTS[-1]}/" if settings.PROXIES else "http://127.0.0.1:8000/"
    )
    _print_first_link(site, console)
    return 0


@explain_database_errors()
def worker(arguments: Namespace, console: Console) -> int:
    read_settings(arguments)
    if not os.environ.get("CELERY_BROKER_URL"):
        cause = phrase("Set CELERY_BROKER_URL first. Without it, the server runs its own jobs.")
        raise Refused("no_broker", cause)
    set_up(console)
    from paiju.celery import app

    alone = ["--without-mingle", "--without-gossip"]
    app.worker_main(["--quiet", "worker", "--loglevel=INFO", *alone])
    return 0


def _upgrade_or_restore(console: Console) -> None:
    """Somebody who double-clicked a kit can answer a question, but not run a command."""
    from paiju.backups import damage, format, restoring, upgrading

    file = damage.database_file()
    if file and not file.exists() and (backup := damage.newest_sound_backup()):
        notice = phrase(
            "The database is missing, so this start makes an empty one. "
            "To have the data back, restore %(file)s",
            file=printable(str(backup.path)),
        )
        console.tell(notice)
    try:
        upgrading.upgrade(console.tell)
    except Refused as refusal:
        can_ask = refusal.code == "damaged_database" and sys.stdin and sys.stdin.isatty()
        if not can_ask or not (backup := damage.newest_sound_backup()):
            raise
        console.tell(refusal.cause)
        console.tell(phrase("To restore it now, type y and press Enter."))
        if unicodedata.normalize("NFKC", sys.stdin.readline()).strip().lower() not in ("y", "yes"):
            raise Refused(refusal.code, phrase("Nothing was changed.")) from None
        with format.reading_path(backup.path) as reader, console.progress_bar() as progress:
            restored = restoring.restore_anywhere(reader, True, progress, console.tell)
        for line in restored.messages():
            console.tell(line)


def _print_first_link(site: str, console: Console) -> str | None:
    from clubs.accounts.invitations import invite_administrator
    from paiju.demo.club import demo_club

    token = invite_administrator(demo_club())
    if token is None:
        return None
    link = f"{site}join/{token}/"
    console.tell(phrase("Open this one-time link to create the administrator:"))
    print(f"\n    {link}\n", flush=True)
    return link


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
