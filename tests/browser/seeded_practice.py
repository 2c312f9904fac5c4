"""The `paiju` command, but every browser is dealt the same practice hands."""

import itertools
import sys

from django.core.signals import request_started

from paiju.cli.main import main


def seed_for_a_new_browser(environ, **signal):
    from gameplay.practice import cookies, views

    is_new = f"{cookies.KEY}=" not in environ.get("HTTP_COOKIE", "")
    if is_new and environ["PATH_INFO"].startswith("/practice/"):
        views.new_secret = (f"secret {number} " for number in itertools.count()).__next__


if __name__ == "__main__":
    request_started.connect(seed_for_a_new_browser)
    sys.exit(main())
