"""`python -m tests.benchmarks [NAME ...] [--markdown]`. Exits with 1 on a missed target."""

import os
import platform
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from tests.benchmarks.row import Row

HEADINGS = ("Work", "Measured", "Beside", "Its figure", "Ratio", "Target", "Met")


def names() -> list[str]:
    """Found by their text, so that running one does not import the others."""
    modules = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [path.stem for path in modules if "\ndef run(" in path.read_text(encoding="utf-8")]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def cells(row: Row) -> tuple[str, ...]:
    bounds = (("at least", row.at_least), ("at most", row.at_most))
    target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    met = "NO" if row.missed else "yes" if target else ""
    measured, baseline = (f"{figure(value)} {row.unit}" for value in (row.measured, row.baseline))
    return row.work, measured, row.beside, baseline, figure(row.ratio), target, met


def table(rows: list[Row], *, markdown: bool) -> str:
    lines = [HEADINGS, *map(cells, rows)]
    if markdown:
        lines.insert(1, ("---",) * len(HEADINGS))
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def main() -> int:
    known = names()
    parser = ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(known)}; all if left out")
    parser.add_argument("--markdown", action="store_true", help="print the table for docs/performance.md")
    args = parser.parse_args()
    if unknown := sorted(set(args.names) - set(known)):
        parser.error(f"no benchmark is called {', '.join(unknown)}; there is: {', '.join(known)}")
    rows = []
    for name in args.names or known:
        print(f"Running {name}", file=sys.stderr)
        rows += import_module(f"tests.benchmarks.{name}").run()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}\n")
    print(table(rows, markdown=args.markdown))
    return int(any(row.missed for row in rows))


if __name__ == "__main__":
    sys.exit(main())
