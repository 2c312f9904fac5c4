"""`recover`: a new password for any account, for whoever has access to the data."""

import secrets
import sys
from argparse import Namespace

from frame.phrases import phrase, printable, quoted
from frame.refusals import Refused
from paiju.cli.console import Console
from paiju.cli.installation import explain_database_errors, open_existing

# Nothing that can be misread from a terminal, as l and 1 can.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


@explain_database_errors()
def recover(arguments: Namespace, console: Console) -> int:
    open_existing(arguments, console)
    from axes.utils import reset

    from clubs.accounts.passwords import set_password
    from clubs.models import Account, username_key

    username = arguments.username or _administrator(console)
    try:
        account = Account.objects.get_by_natural_key(username)
    except Account.DoesNotExist:
        cause = phrase("There is no account “%(name)s”.", name=quoted(username))
        raise Refused("no_account", cause) from None
    password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    set_password(account, password)
    reset(username=username_key(account.username))
    console.tell(phrase("Username: %(name)s", name=printable(account.username)))
    console.tell(phrase("New password: %(password)s", password=password))
    console.tell(phrase("The account's API tokens have ended."))
    console.tell(phrase("Sign in with it now, then change it from the account menu."))
    return 0


def _administrator(console: Console) -> str:
    from clubs.models import Account

    names = sorted(each.username for each in Account.objects.filter(is_administrator=True))
    if len(names) == 1:
        return names[0]
    if not names:
        cause = phrase("There is no administrator yet. Start Paiju: it prints a link to make one.")
        raise Refused("no_account", cause)
    cause = phrase("Name one of the administrators: %(names)s", names=[*map(printable, names)])
    if not sys.stdin.isatty():
        raise Refused("which_account", cause)
    console.tell(cause)
    return input().strip()
