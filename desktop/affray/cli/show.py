"""`affray show`: print a saved encounter's report."""

from argparse import Namespace

from affray.cli.report import report
from affray.storage import encounters


def run(args: Namespace) -> tuple[dict[str, object], str]:
    return report(encounters.load(args.encounter))
