"""Kills a playing process again and again: python -m tests.storage.killer KILLS.

For each kill it prints the last step that was reported as saved, and the step that the file opens at.
It is a program of its own so that it can fork, which is quick, with no Qt in the process.
"""

import multiprocessing
import sys
import time
from contextlib import suppress
from itertools import count
from random import Random

from affray.engine.session.session import Session
from affray.storage import encounter_folder, encounters
from affray.systems import TITLES, system_for
from tests.storage.wandering import started, wander, write_notes

KILLS_A_FILE = 10


def play(path, seed, report):
    file, encounter = encounters.EncounterFile.open(path)
    session = Session(system_for(encounter.system), encounter, Random(seed))
    for step in count(int(encounter.fight.notes) + 1):
        wander(session)
        write_notes(session, str(step))
        file.save(encounter)
        report.send(step)


def kill_once(context, path, seed):
    reports, report = context.Pipe(duplex=False)
    player = context.Process(target=play, args=(path, seed, report))
    player.start()
    report.close()
    shown = reports.recv()
    time.sleep(Random(seed).uniform(0, 0.005))
    player.kill()
    player.join()
    with reports, suppress(EOFError, BrokenPipeError):
        while True:
            shown = reports.recv()
    return shown


def main(kills):
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    games = list(TITLES)
    for seed in range(kills):
        if seed % KILLS_A_FILE == 0:
            session = started(games[seed // KILLS_A_FILE % len(games)])
            write_notes(session, "0")
            path = encounter_folder.create(session.encounter)
        shown = kill_once(context, path, seed)
        found = encounters.load(path)
        print(shown, found.fight.notes, found.undo[-1].label, sep="\t", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
