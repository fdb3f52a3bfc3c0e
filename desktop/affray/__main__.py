"""The `affray` command: the window, or with a subcommand the command line."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from affray.cli import console
from affray.cli.main import guarded, parse, run_command
from affray.engine.no_plugins import skip_pydantic_plugins


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        # In a bundle the forecast's worker processes start here too, and never return from this call.
        from multiprocessing import freeze_support

        freeze_support()
    skip_pydantic_plugins()
    console.prepare()
    args = parse(sys.argv[1:] if argv is None else argv)
    if args.command:
        return guarded(lambda: run_command(args))
    return guarded(lambda: _open_window(args.encounter), console.fail_to_open)


def _open_window(path: Path | None) -> int:
    if path is not None and not os.path.lexists(path):
        return console.fail_to_open(f"{path}: there is no such file or command (see affray --help)")
    # All that a launch makes is kept, so collecting meanwhile only costs time. `run` starts it again.
    gc.disable()
    try:
        from affray.ui.shell.import_hook import remove_import_hook

        remove_import_hook()
        from affray.ui.shell.app import run
    except ImportError as error:
        # A missing system library fails the import of a module that is itself there.
        if isinstance(error, ModuleNotFoundError) or (error.name or "").startswith("affray"):
            raise
        from affray.ui.shell.platform_check import cannot_start

        return console.fail_to_open(cannot_start(error))
    return run(path)


if __name__ == "__main__":
    sys.exit(main())
