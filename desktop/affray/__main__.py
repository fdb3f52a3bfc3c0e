"""The `affray` command: the window, or with a subcommand the command line."""

import sys
from collections.abc import Sequence
from pathlib import Path

from affray.cli import console
from affray.cli.main import guarded, parse, run_command


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        # In a bundle the forecast's worker processes start here too, and never return from this call.
        from multiprocessing import freeze_support

        freeze_support()
    console.prepare()
    args = parse(sys.argv[1:] if argv is None else argv)
    return guarded(lambda: run_command(args) if args.command else _open_window(args.encounter))


def _open_window(path: Path | None) -> int:
    if path is not None and not path.exists():
        return console.fail(f"{path}: there is no such file or command (see affray --help)")
    try:
        from affray.ui.app import run
    except ImportError as error:
        return console.fail(
            f"Qt cannot start: {error}. Install the system library that it names; the README lists them"
        )
    return run(path)


if __name__ == "__main__":
    sys.exit(main())
