"""Try an installed or bundled `affray` from outside, in an empty folder: smoke_command.py PROGRAM."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PATIENCE = 60
GAMES = {"wfrp2e": "Hand weapon", "scarterra": "Dagger"}


def answer(program: Path, folder: Path, *args: str) -> dict:
    done = subprocess.run([program, *args, "--json"], cwd=folder, stdout=subprocess.PIPE, timeout=PATIENCE)
    assert done.returncode == 0, f"affray {' '.join(args)} failed"
    return json.loads(done.stdout)


def open_window(program: Path, folder: Path, encounter: str) -> None:
    """The window notes which encounter it opened. A fault in Affray would leave a log."""
    note = folder / "data" / "last-opened.json"
    note.unlink(missing_ok=True)
    with subprocess.Popen([program, encounter], cwd=folder) as window:
        try:
            deadline = time.monotonic() + PATIENCE
            while not note.exists() and window.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
            time.sleep(1)
            assert window.poll() is None, "the window did not stay open"
        finally:
            window.kill()
    assert encounter in note.read_text(encoding="utf-8")
    assert not list(folder.glob("data/logs/*")), "the window logged a fault"


def import_old_text(program: Path, folder: Path) -> None:
    """The library that reads encodings has compiled parts and data, which a bundle can miss."""
    text = "Sébastien le Déchaîné\nWS BS S T Ag Int WP Fel\n33 30 31 32 35 30 30 30\n"
    (folder / "old.txt").write_bytes(text.encode("cp1252"))
    [creature] = answer(program, folder, "import", "old.txt")["combatants"]
    assert (creature["name"], creature["ws"]) == ("Sébastien le Déchaîné", 33), creature


def main(program: Path, folder: Path) -> None:
    os.environ["AFFRAY_DATA_DIR"] = str(folder / "data")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    import_old_text(program, folder)
    for game, weapon in GAMES.items():
        pair = [{"name": side.title(), "side": side, "weapons": [weapon]} for side in ("party", "foes")]
        (folder / "script.json").write_text(json.dumps({"system": game, "combatants": pair}))
        saved = f"{game}.json"
        played = answer(program, folder, "play", "script.json", "--save", saved)
        assert answer(program, folder, "show", saved) == played
        forecast = answer(program, folder, "forecast", saved, "--fights", "2000", "--jobs", "2")
        assert forecast["fights"] == 2000
        assert 0 < forecast["wins"]["party"] < 1
        open_window(program, folder, saved)
        print(f"{game}: play, show, forecast and the window work")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(sys.argv[1]).absolute(), Path(scratch))
