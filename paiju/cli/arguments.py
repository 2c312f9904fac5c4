"""The command line. Flags are only ever added, never renamed."""

import argparse
from collections.abc import Callable
from importlib import import_module
from typing import Any

from frame.phrases import Phrase, phrase
from gameplay.bots.levels import LEVELS
from gameplay.rules.registry import DEFAULT_GAME, GAMES
from gameplay.rules.simulation import MOST_HANDS
from paiju.cli.console import LANGUAGES, Console, as_typed
from tournaments.draws import limits

# argparse's own messages, listed so that they are translated too.
_ARGPARSE = (
    phrase("usage: "),
    phrase("options"),
    phrase("positional arguments"),
    phrase("show this help message and exit"),
    phrase("%(prog)s: error: %(message)s\n"),
    phrase("the following arguments are required: %s"),
    phrase("unrecognized arguments: %s"),
    phrase("expected one argument"),
    phrase("argument %(argument_name)s: %(message)s"),
    phrase("invalid choice: %(value)r (choose from %(choices)s)"),
)
# The modules whose commands open an installation.
_WITH_DATA = ("service", "integrity", "backups", "recovery")


def build_parser(console: Console) -> argparse.ArgumentParser:
    vars(argparse)["_"] = lambda text: text and console.translate(text)
    say = console.say

    def number(low: int, high: int) -> Callable[[str], int]:
        def read(text: str) -> int:
            if not (text.isdecimal() and len(text) < 10 and low <= int(text) <= high):
                wanted = phrase("give a whole number from %(low)s to %(high)s", low=low, high=high)
                raise argparse.ArgumentTypeError(say(wanted))
            return int(text)

        return read

    about = phrase("Tournaments and clubs for China's traditional card and tile games.")
    language = {"choices": LANGUAGES, "help": say(phrase("the language of messages"))}
    parser = argparse.ArgumentParser(prog="paiju", description=say(about), allow_abbrev=False)
    parser.add_argument("--version", action=_Version, nargs=0, help=say(phrase("show the version")))
    parser.add_argument("--lang", **language)  # type: ignore[arg-type]
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, purpose: Phrase) -> Callable[..., None]:
        sub = commands.add_parser(
            name, help=say(purpose), description=say(purpose), allow_abbrev=False
        )
        sub.set_defaults(module=module, parser=sub)
        sub.add_argument("--lang", **language)  # type: ignore[arg-type]

        def add(flag: str, meaning: Phrase, **more: Any) -> None:
            sub.add_argument(flag, help=say(meaning), **more)

        if module in _WITH_DATA:
            meaning = phrase("the data folder (default: paiju-data in your home)")
            add("--data", meaning, metavar="DIR")
        return add

    def add_rules(add: Callable[..., None]) -> None:
        add("--game", phrase("the game"), choices=list(GAMES), default=DEFAULT_GAME.id)
        meaning = phrase("a rule option; may be repeated")
        add("--option", meaning, action="append", default=[], metavar="KEY=VALUE")

    add = command("serve", "service", phrase("start the service"))
    add("--demo", phrase("add an invented club and tournament"), action="store_true")
    meaning = phrase("the address to listen on (default: this computer only)")
    add("--host", meaning, default="127.0.0.1")
    meaning = phrase("the port (default: that of the printed QR codes, or else 8000)")
    add("--port", meaning, type=number(0, 65535))
    add("--open", phrase("open the browser once it is running"), action="store_true")
    command("migrate", "service", phrase("set the database up for this version"))
    add = command("verify", "integrity", phrase("check that the ledger has not been changed"))
    meaning = phrase("a tournament's archive, to check instead; this needs no database")
    add("archive", meaning, nargs="?", metavar="ARCHIVE")
    command("rebuild", "integrity", phrase("work out every derived table again from the ledger"))
    add = command("backup", "backups", phrase("save everything to one file, even during play"))
    add("file", phrase("the file to write, or a folder to put it in"), metavar="FILE")
    add("--replace", phrase("replace an earlier backup of that name"), action="store_true")
    add = command("restore", "backups", phrase("bring everything back from a backup"))
    add("file", phrase("the backup"), metavar="FILE")
    meaning = phrase("replace the data that is there, keeping a copy of it")
    add("--replace", meaning, action="store_true")
    add = command("recover", "recovery", phrase("give an account a new password, and unlock it"))
    meaning = phrase("the account (default: the administrator)")
    add("username", meaning, nargs="?", type=as_typed, metavar="USERNAME")
    command("web", "service", phrase("run a server's web processes, on the address in PAIJU_BIND"))
    command("worker", "service", phrase("run jobs from the broker in CELERY_BROKER_URL"))

    add = command("replay", "records", phrase("judge a match record"))
    add("files", phrase("the record, or - for standard input"), nargs="+", metavar="FILE")
    add("--json", phrase("answer in JSON"), action="store_true")
    meaning = phrase("write a row for each hand and seat, of any number of records and archives")
    add("--csv", meaning, action="store_true")

    add = command("score", "records", phrase("score and explain one hand"))
    add("cards", phrase("the concealed cards"), nargs="*", type=as_typed, metavar="CARDS")
    meaning = phrase("answer in JSON; without cards, read one claim a line")
    add("--json", meaning, action="store_true")
    add("--card", phrase("the winning card; without it, what the hand waits for"), type=as_typed)
    meaning = phrase("a laid group, such as peng:七七七 or '22 22 22'; may be repeated")
    add("--meld", meaning, action="append", default=[], type=as_typed, metavar="GROUP")
    add("--source", phrase("where the winning card came from: own_draw, draw or discard"))
    add("--timing", phrase("di, huilong or haidi"))
    meaning = phrase("another key of the claim, such as dang=true; may be repeated")
    add("--claim", meaning, action="append", default=[], metavar="KEY=VALUE")
    add_rules(add)

    add = command("simulate", "records", phrase("write a record played by bots"))
    add("--players", phrase("the number of seats"), type=number(1, 99))
    add("--hands", phrase("the number of hands"), type=number(0, MOST_HANDS), default=8)
    meaning = phrase("any text; the same seed gives the same record")
    add("--seed", meaning, type=as_typed, default="0")
    meaning = phrase("each seat's bot, such as strong,steady,simple (default: all simple)")
    add("--levels", meaning, type=as_typed, default="")
    add_rules(add)

    add = command("advise", "coaching", phrase("rank a seat's choices, best first"))
    meaning = phrase("a record that ends at the decision, or - for standard input")
    add("file", meaning, nargs="?", metavar="FILE")
    add("--seat", phrase("the seat to advise, counted from 0"), type=number(0, 99))
    add("--level", phrase("the bot that advises"), choices=list(LEVELS), default="strong")
    meaning = phrase("answer in JSON; without FILE, read one position a line")
    add("--json", meaning, action="store_true")

    add = command("review", "coaching", phrase("compare a record's decisions with the best"))
    add("file", phrase("the record, or - for standard input"), metavar="FILE")
    add("--json", phrase("answer in JSON"), action="store_true")

    add = command("roster", "rosters", phrase("show how an entry form or member list is read"))
    add(
        "file",
        phrase("an Excel, Word, ODS, CSV or text file, or - for standard input"),
        metavar="FILE",
    )
    add("--json", phrase("answer in JSON"), action="store_true")

    add = command("draw", "drawing", phrase("draw the seats for a tournament"))
    add("file", phrase("a draw request, or - for standard input"), nargs="?", metavar="FILE")
    meaning = phrase(
        "answer in JSON; without FILE or --players, read a request from standard input"
    )
    add("--json", meaning, action="store_true")
    field = number(limits.FEWEST_PLAYERS, limits.MOST_PLAYERS)
    add("--players", phrase("the number of players"), type=field)
    add("--rounds", phrase("the number of rounds (default: 1)"), type=number(1, limits.MOST_ROUNDS))
    seats = number(limits.SMALLEST_TABLE, limits.LARGEST_TABLE)
    add("--table-size", phrase("the players at a table (default: 4)"), type=seats)
    add("--seed", phrase("any text; the same seed gives the same draw"), type=as_typed)
    meaning = phrase("split the players into this many clubs, and keep team-mates apart")
    add("--clubs", meaning, type=number(1, limits.MOST_PLAYERS))
    return parser


def run(arguments: argparse.Namespace, console: Console) -> int:
    # An archive is checked without Django, which the module for a database imports.
    module = arguments.module if getattr(arguments, "archive", None) is None else "archives"
    # The writer of tables is slow to import, and a plain replay needs none.
    module = "hand_rows" if getattr(arguments, "csv", False) else module
    command = getattr(import_module(f"paiju.cli.{module}"), arguments.command)
    return int(command(arguments, console))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *given: Any, **more: Any) -> None:
        from importlib.metadata import version  # Slow to import, and rarely wanted.

        print(f"paiju {version('paiju')}")
        parser.exit()
