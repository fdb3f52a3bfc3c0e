"""`affray show`: print a saved encounter's report."""

from argparse import Namespace
from typing import Any

from affray.cli.report import report
from affray.storage import encounters


def run(args: Namespace) -> tuple[dict[str, Any], str]:
    return report(encounters.load(args.encounter))
