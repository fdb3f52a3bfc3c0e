"""Install Affray alone outside the checkout, and try it there: smoke_wheel.py [git+URL]. Needs uv.

With no URL, it builds the wheel and installs that.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
# As a URL, since uv would split a path at its spaces.
PINS = (HERE / "constraints.txt").as_uri()


def check_data(package: Path) -> None:
    """Every table, figure and page must be installed, and not only those that a smoke test opens."""
    for folder in ("resources", "docs"):
        for path in (ROOT / folder).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                assert (package / path.relative_to(ROOT)).is_file(), f"{path} was not installed"


def main(folder: Path, source: str | Path | None) -> None:
    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, check=True)

    if source is None:
        # Without --wheel, uv builds it from the sdist, which tests both.
        run("uv", "build", "--quiet", "--build-constraints", PINS, "--out-dir", "dist", ROOT)
        [source] = (folder / "dist").glob("*.whl")
    run("uv", "venv", "--quiet", "--python", sys.executable, "env")
    run("uv", "pip", "install", "--quiet", "--python", "env", "-c", PINS, "-b", PINS, source)
    [package] = (folder / "env").glob("[Ll]ib/**/site-packages/affray")
    check_data(package)
    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    run(programs / "python", HERE / "smoke_window.py")
    run(sys.executable, HERE / "smoke_command.py", programs / "affray")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch), sys.argv[1] if sys.argv[1:] else None)
