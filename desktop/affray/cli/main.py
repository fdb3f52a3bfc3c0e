"""The commands and their options. Each command's module is imported only when it runs."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from affray.cli import console

_COMMANDS = {
    "play": "play a script and print the report",
    "show": "print a saved encounter's report",
    "odds": "play all of a script's steps but the last, and give that one's exact odds",
    "forecast": "simulate a saved encounter from where it stands",
    "import": "read the stat blocks of a text, a PDF, a spreadsheet or JSON",
}
_INTERRUPTED = 130


def parse(argv: Sequence[str]) -> Namespace:
    """With no command, `encounter` is the file for the window, or None. Wrong usage exits with status 2."""
    if not argv:
        return Namespace(command=None, encounter=None)
    if len(argv) == 1 and argv[0] not in _COMMANDS and not argv[0].startswith("-"):
        return Namespace(command=None, encounter=Path(argv[0]))
    if "--version" in argv[:1]:
        from importlib.metadata import version

        raise SystemExit(console.say(f"affray {version('affray')}"))
    return _parser().parse_args(argv)


def run_command(args: Namespace) -> int:
    module = import_module(f"affray.cli.{'import_' if args.command == 'import' else args.command}")
    data, text = module.run(args)
    return console.say(json.dumps(data, indent=2) if args.json else text.rstrip("\n"))


def guarded(work: Callable[[], int], fail: Callable[[str], int] = console.fail) -> int:
    """Turn any failure into a message and an exit status."""
    try:
        return work()
    except KeyboardInterrupt:
        console.fail("interrupted")
        return _INTERRUPTED
    except Exception as error:
        from affray.engine.errors import AffrayError
        from affray.storage import error_log

        if isinstance(error, AffrayError):
            return fail(str(error))
        log = error_log.record(error)
        return fail(f"unexpected error ({error!r})" + (f". The details are in {log}" if log else ""))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="affray",
        usage="affray [ENCOUNTER]\n       affray COMMAND ...",
        description="With no command, opens the window on ENCOUNTER, or else on the last encounter.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(
        dest="command", title="commands", metavar="COMMAND", prog="affray", required=True
    )
    each = {name: commands.add_parser(name, help=does, description=does) for name, does in _COMMANDS.items()}
    for name in ("play", "odds"):
        each[name].add_argument("script", metavar="SCRIPT", type=Path)
    for name in ("show", "forecast"):
        each[name].add_argument("encounter", metavar="ENCOUNTER", type=Path)
    each["play"].add_argument(
        "--save", metavar="ENCOUNTER", type=Path, help="also save the fight to this file"
    )
    each["forecast"].add_argument("--fights", metavar="N", type=int, help="how many fights to simulate")
    each["forecast"].add_argument("--seed", metavar="S", type=int, help="the same seed gives the same result")
    each["forecast"].add_argument("--jobs", metavar="J", type=int, help="how many processes to use")
    each["import"].add_argument("file", metavar="FILE", type=Path)
    each["import"].add_argument("--pages", default="", help="only these pages of a PDF, such as 12-20,31")
    each["import"].add_argument("--encoding", default="", help="of a text file, such as cp1250")
    each["import"].add_argument("--add", action="store_true", help="also store them in the library")
    for command in each.values():
        command.add_argument("--json", action="store_true", help="print one JSON object")
    return parser
