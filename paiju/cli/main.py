"""Exit status: 0 done, 1 the input was refused, 2 wrong usage."""

import argparse
import os
import sys
from collections.abc import Sequence

from frame.phrases import phrase
from frame.refusals import Refused
from paiju.cli.arguments import build_parser, run
from paiju.cli.console import Console, system_language, write_utf8


def main(argv: Sequence[str] | None = None) -> int:
    write_utf8()
    # The bots' matrices are small, and more threads would only take a core from other work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    console = Console(_chosen_language(argv) or system_language())
    arguments = build_parser(console).parse_args(argv)
    try:
        status = run(arguments, console)
        sys.stdout.flush()
        return status
    except Refused as refusal:
        console.complain(refusal)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        if os.environ.get("PAIJU_DEBUG"):
            raise
        cause = phrase(
            "Could not go on: %(error)s (PAIJU_DEBUG=1 shows the details)",
            error=str(error).strip() or type(error).__name__,
        )
        console.complain(Refused("failed", cause))
    return 1


def _chosen_language(argv: Sequence[str] | None) -> str | None:
    """Read ahead of the rest, since the help is written in it."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    language: str | None = parser.parse_known_args(argv)[0].lang
    return language
