"""Affray never touches the network."""

import os
import subprocess
import sys

import pytest

# Python runs a `sitecustomize` in every process that it starts, so the forecast's workers are watched too.
# Qt's own sockets raise no audit event, but they all live in one module.
WATCHER = """
import os, sys

def watch(event, args):
    if event.startswith(("socket.", "webbrowser.")) or (event == "import" and "QtNetwork" in args[0]):
        with open(os.environ["SEEN"], "a") as seen:
            print(args[0] if event == "import" else event, file=seen)

sys.addaudithook(watch)
"""


@pytest.fixture
def network_use_of(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    seen = tmp_path / "seen.txt"
    seen.touch()

    def run(*args):
        env = os.environ | {"PYTHONPATH": str(tmp_path), "SEEN": str(seen)}
        done = subprocess.run([sys.executable, *args], capture_output=True, env=env)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return set(seen.read_text().split())

    return run


def test_the_watcher_sees_a_socket_being_made_and_qt_s_network_module(network_use_of):
    program = "import socket, PySide6.QtNetwork; socket.socket().close()"
    assert network_use_of("-c", program) == {"socket.__new__", "PySide6.QtNetwork"}


def test_every_module_both_examples_the_manual_and_a_forecast_use_no_network(network_use_of, pytestconfig):
    assert network_use_of(pytestconfig.rootpath / "packaging" / "smoke_window.py") == set()
