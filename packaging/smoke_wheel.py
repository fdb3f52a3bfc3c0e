"""Build the wheel, install it alone outside the checkout, and try it there. Needs uv."""

import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PINS = HERE / "constraints.txt"


def main(folder: Path) -> None:
    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, check=True)

    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    # Without --wheel, uv builds it from the sdist, which tests both.
    run("uv", "build", "--quiet", "--build-constraints", PINS.as_uri(), "--out-dir", "dist", HERE.parent)
    run("uv", "venv", "--quiet", "--python", sys.executable, "env")
    [wheel] = (folder / "dist").glob("*.whl")
    run("uv", "pip", "install", "--quiet", "--python", "env", "--constraints", PINS.as_uri(), wheel)
    run(programs / "python", HERE / "smoke_window.py")
    run(sys.executable, HERE / "smoke_command.py", programs / "affray")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
