"""`affray play`: play a script and print the report."""

from argparse import Namespace

from affray.cli.report import report
from affray.engine.script.player import play
from affray.storage import encounters
from affray.storage.scripts import load_script, naming
from affray.systems import system_for


def run(args: Namespace) -> tuple[dict[str, object], str]:
    script = load_script(args.script)
    with naming(args.script):
        encounter = play(system_for(script.system), script).encounter
    if args.save is not None:
        encounters.export(encounter, args.save)
    return report(encounter)
