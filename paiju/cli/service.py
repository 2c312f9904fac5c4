"""`serve`, `web`, `migrate` and `worker`: the commands that run an installation."""

import os
import socket
import sys
import threading
import unicodedata
import webbrowser
from argparse import Namespace

import django
from django.conf import settings
from django.db import connection

from frame.addresses import is_loopback
from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.cli.console import Console
from paiju.cli.installation import explain_database_errors, read_settings, set_up
from paiju.server import ports
from paiju.server.listening import listen
from paiju.server.processes import supervise


@explain_database_errors()
def serve(arguments: Namespace, console: Console) -> int:
    read_settings(arguments)
    host = arguments.host
    # A laptop's address in the hall is not known beforehand, and may change during the day.
    os.environ.setdefault("PAIJU_ALLOWED_HOSTS", _in_url(host) if is_loopback(host) else "*")
    os.environ["PAIJU_LISTENS_ON"] = host
    set_up(console)
    from paiju.server import data_folder

    try:
        with data_folder.locked(), ports.listen_on_laptop(host, arguments.port) as listener:
            settings.LISTENS_ON_PORT = port = listener.getsockname()[1]
            # For the child processes, which print the score sheets.
            os.environ["PAIJU_LISTENS_ON_PORT"] = str(port)
            own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
            url = f"http://{_in_url(own)}:{port}/"
            data_folder.publish_address(url)
            _serve_on(listener, url, arguments, console)
    except data_folder.AlreadyRunning as running:
        console.tell(running.cause)
        console.tell(phrase("To start it anew, first press Ctrl+C in its window."))
        webbrowser.open(running.url)
    return 0


def _serve_on(listener: socket.socket, url: str, arguments: Namespace, console: Console) -> None:
    from paiju.backups import revocations, schedule
    from paiju.demo.club import ensure_demo
    from paiju.server import data_folder, running
    from tournaments.models import Tournament

    _upgrade_or_restore(console)
    # An earlier release, or the laptop that a backup came from, left no note of its port.
    posters = Tournament.objects.filter(fingerprint="", removed=False).exclude(poster_address="")
    if ports.has_moved(settings.LISTENS_ON_PORT, arguments.port) and posters.exists():
        raise ports.printed_port_taken(ports.USUAL_PORT)
    from paiju.wsgi import application

    if arguments.demo:
        ensure_demo()
    server = running.prepare(application, listener)
    console.tell(phrase("Paiju is running at %(url)s", url=url))
    console.tell(phrase("Its data is in %(folder)s", folder=settings.DATA))
    if notice := ports.notice_about(settings.LISTENS_ON_PORT, arguments.port):
        console.tell(notice)
    if not is_loopback(arguments.host):
        console.tell(phrase("Other devices on this network can reach it too, over plain HTTP."))
    first_link = _print_first_link(url, console)
    schedule.start(console.tell)
    if arguments.open:
        # Some browsers keep their caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[first_link or url], daemon=True).start()
    connection.close()
    with server.capture_signals():
        console.tell(phrase("Press Ctrl+C to stop."))
        server.run_until_stopped(on_stop=data_folder.withdraw_address)
    revocations.update_before_exit()


def web(arguments: Namespace, console: Console) -> int:
    """It prints nothing, since a server's log is JSON."""
    read_settings(arguments)
    bind = os.environ.get("PAIJU_BIND") or f"127.0.0.1:{ports.USUAL_PORT}"
    host, _, port = bind.rpartition(":")
    if not port.isdecimal() or len(port) > 5 or int(port) >= 2**16:
        cause = phrase("PAIJU_BIND must be an address and a port, such as 127.0.0.1:8000.")
        raise Refused("bad_setting", cause)
    count = os.environ.get("WEB_CONCURRENCY") or "2"
    if not count.isdecimal() or len(count) > 2 or not int(count):
        raise Refused("bad_setting", phrase("WEB_CONCURRENCY must be a number from 1 to 99."))
    os.environ["DJANGO_SETTINGS_MODULE"] = "paiju.settings"
    django.setup()
    from paiju.server import data_folder

    with data_folder.locked(shared=True):
        supervise(listen(host.strip("[]") or "0.0.0.0", int(port)), int(count))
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
