import io
import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from affray.__main__ import main
from affray.storage import encounters, paths

SCRIPT = {
    "system": "wfrp2e",
    "combatants": [
        {"name": "Żaneta", "side": "party", "ws": 45, "weapons": ["Hand weapon"]},
        {"name": "Thug", "wounds": 12, "armour": ["Leather jerkin"]},
    ],
    "steps": [{"actor": "Żaneta", "action": "standard-attack", "target": "Thug", "dice": [37, 8]}],
}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all that it needs")


@pytest.fixture
def script(tmp_path):
    def write(**changes):
        path = tmp_path / "fight.json"
        path.write_text(json.dumps(SCRIPT | changes))
        return path

    return write


@pytest.fixture
def affray(capsys):
    def run(*args):
        try:
            status = main(list(map(str, args)))
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


def python(*args, **env):
    return subprocess.run([sys.executable, *args], capture_output=True, env=os.environ | env, timeout=60)


def libraries_first_from(folder):
    return os.pathsep.join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))


def test_play_reports_the_fight_as_one_json_object(affray, script):
    done = affray("play", script(), "--json")
    report = json.loads(done.out)
    assert (done.status, done.err, report["system"], report["round"]) == (0, "", "wfrp2e", 1)
    thug = report["combatants"][1]
    # 8 + 3 Strength Bonus, less 3 Toughness Bonus and 1 for the jerkin.
    assert (thug["name"], thug["wounds_left"], thug["dead"], thug["conditions"]) == ("Thug", 5, False, [])


def test_the_readable_report_shows_each_roll_and_where_everyone_stands(affray, script):
    lines = affray("play", script()).out.splitlines()
    assert lines[0] == "Scripted fight (WFRP 2e), round 1, Żaneta to act"
    assert any("37" in line for line in lines)
    assert lines[-1].split() == ["Thug", "foes", "Wounds", "5", "/", "12"]


def test_show_reports_what_play_saved(affray, script, tmp_path):
    saved = tmp_path / "saved.json"
    played = affray("play", script(), "--save", saved, "--json")
    assert affray("show", saved, "--json") == played
    assert len(encounters.load(saved).undo) == 1


def test_saving_over_the_script_itself_is_refused(affray, script):
    path = script()
    done = affray("play", path, "--save", path)
    assert (done.status, done.out) == (1, "")
    assert "not overwritten" in done.err
    assert json.loads(path.read_text()) == SCRIPT


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"system": "chess"}, "system: must be one of"),
        ({"steps": [SCRIPT["steps"][0] | {"dice": [37]}]}, "step 1 (Żaneta, standard-attack): too few dice"),
        ({"combatants": [{"name": "Thug", "wounds": "many"}]}, "combatant 1 (Thug): wounds: "),
        ({"combatants": [{"name": str(number)} for number in range(501)]}, "at most 500"),
        ({"combatants": [{"name": name, "count": 300} for name in "AB"]}, "at most 500"),
        ({"kind": "encounter", "format": 1}, "is not a script"),
    ],
)
def test_a_failure_names_file_and_cause_and_saves_nothing(affray, script, tmp_path, changes, cause):
    path = script(**changes)
    done = affray("play", path, "--save", tmp_path / "saved.json", "--json")
    assert (done.status, done.out) == (1, "")
    assert done.err.startswith(f"affray: {path}: ")
    assert cause in done.err
    assert not (tmp_path / "saved.json").exists()


@pytest.mark.parametrize("command", [["play"], ["show"], ["odds"], ["forecast"], ["import"], []])
def test_a_missing_file_is_a_failure(affray, command):
    done = affray(*command, "no-such.json")
    assert done.status == 1
    assert "no-such.json" in done.err


@pytest.mark.parametrize("args", [["play"], ["plya", "x"], ["--json"], ["forecast", "x", "--fights", "lots"]])
def test_wrong_usage_has_status_2(affray, args):
    done = affray(*args)
    assert (done.status, done.out) == (2, "")
    assert "usage: affray" in done.err


def test_more_than_a_million_fights_are_refused(affray, script, tmp_path):
    affray("play", script(), "--save", tmp_path / "saved.json")
    done = affray("forecast", tmp_path / "saved.json", "--fights", 1_000_001)
    assert done.status == 1
    assert "1,000,000" in done.err


def test_a_pool_of_more_than_100_dice_is_refused(affray, script):
    step = {"actor": "Anka", "action": "strike", "target": "Thug", "extra_dice": 99, "override": True}
    pair = [{"name": "Anka", "side": "party", "weapons": ["Dagger"]}, {"name": "Thug"}]
    done = affray("play", script(system="scarterra", combatants=pair, steps=[step]))
    assert done.status == 1
    assert "101 dice, and Affray rolls at most 100" in done.err


def test_a_fault_in_affray_is_logged_and_shows_no_traceback(affray, script, monkeypatch):
    monkeypatch.setattr("affray.cli.play.report", lambda _: 1 / 0)
    done = affray("play", script())
    [log] = paths.log_dir().iterdir()
    assert done.status == 1
    assert str(log) in done.err
    assert "Traceback" not in done.err
    assert "ZeroDivisionError" in log.read_text("utf-8")


def test_a_name_cannot_give_orders_to_the_terminal(affray, script):
    assert "?[2JThug" in affray("play", script(combatants=[{"name": "\x1b[2JThug"}], steps=[])).out


def test_the_version_is_printed(affray):
    done = affray("--version")
    assert (done.status, done.out.split()[0], done.out.count(".")) == (0, "affray", 2)


def test_an_old_windows_code_page_gets_plain_signs(script):
    done = python("-m", "affray", "play", script(), PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"?aneta" in done.stdout
    assert b"12 -> 5" in done.stdout


def test_redirected_output_keeps_every_name_whatever_the_code_page(script, monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", redirected)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    assert main(["play", str(script())]) == 0
    assert "Żaneta" in redirected.buffer.getvalue().decode("utf-8")


def test_a_program_with_no_console_shows_why_it_cannot_start(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr("affray.cli.console.alert", shown.append)
    assert main([str(tmp_path / "lost.json")]) == 1
    assert "lost.json: there is no such file" in shown[0]
    assert main(["show", str(tmp_path / "lost.json")]) == 1
    assert len(shown) == 1


def test_a_program_with_no_console_still_does_its_work(script, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["play", str(script()), "--save", str(tmp_path / "saved.json")]) == 0
    assert main(["show", str(tmp_path / "other.json")]) == 1
    assert encounters.load(tmp_path / "saved.json").fight.round == 1


@linux_only
def test_with_no_display_the_window_says_so():
    done = python("-m", "affray", QT_QPA_PLATFORM="", DISPLAY="", WAYLAND_DISPLAY="")
    assert (done.returncode, done.stderr.startswith(b"affray: There is no display")) == (1, True)


@linux_only
def test_a_library_that_qt_itself_lacks_is_named(tmp_path):
    (tmp_path / "libEGL.so.1").touch()
    done = python("-m", "affray", LD_LIBRARY_PATH=libraries_first_from(tmp_path))
    assert (done.returncode, done.stderr.startswith(b"affray: Qt cannot start")) == (1, True)
    assert b"libEGL.so.1" in done.stderr


@linux_only
def test_a_library_that_only_a_real_window_needs_is_named(tmp_path):
    (tmp_path / "libxcb-cursor.so.0").touch()
    program = "from affray.ui.shell.platform_check import missing_for_a_window as m; print(m())"
    env = {"QT_QPA_PLATFORM": "xcb", "DISPLAY": "never opened"}
    done = python("-c", program, LD_LIBRARY_PATH=libraries_first_from(tmp_path), **env)
    # A machine that never shows a window may lack another of them first.
    assert re.match(rb"Qt cannot start: \S*lib(xcb|xkb|X11)\S+\.so", done.stdout)
    assert b"apt install" in done.stdout


def test_the_command_line_loads_only_what_it_needs(script):
    program = (
        "import sys; from affray.__main__ import main; assert 'pydantic' not in sys.modules; "
        "main(sys.argv[1:]); assert not {'PySide6', 'affray.systems.scarterra'} & set(sys.modules)"
    )
    assert python("-c", program, "play", script()).stderr == b""
