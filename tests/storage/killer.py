"""Kills a playing process again and again: python -m tests.storage.killer KILLS [preparing].

For each kill it prints the last step that was reported as saved, and the step that the file opens at.
It is a program of its own so that it can fork, which is quick, with no Qt in the process.
"""

import multiprocessing
import sys
import time
from contextlib import suppress
from itertools import count
from random import Random

from affray.engine.abilities.record import Ability
from affray.engine.session.session import Session
from affray.storage import encounter_folder, encounters, house_rules, unsaved_edits
from affray.storage.library import ABILITIES, Library
from affray.systems import TITLES, system_for
from tests.storage.wandering import started, wander, write_notes

KILLS_A_FILE = 10
CONTEXT = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def play(path, seed, report):
    file, encounter = encounters.EncounterFile.open(path)
    session = Session(system_for(encounter.system), encounter, Random(seed))
    for step in count(int(encounter.fight.notes) + 1):
        wander(session)
        write_notes(session, str(step))
        file.save(encounter)
        report.send(step)


def prepare(path, seed, report):
    """Saves all that is kept outside an encounter, each with the step's number in it."""
    system, library = system_for("wfrp2e"), Library()
    [entry] = [each for each in library.search(system, "", ABILITIES) if each.path == path]
    for step in count(entry.item.rating + 1):
        entry = library.replace(system, entry, entry.item.revised(rating=step))
        unsaved_edits.keep("sheet", [{"ws": step}])
        house_rules.remember(system, system.options_type(initiative="every round"))
        report.send(step)


def kill_once(context, path, seed, work=play):
    reports, report = context.Pipe(duplex=False)
    player = context.Process(target=work, args=(path, seed, report))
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
    games = list(TITLES)
    for seed in range(kills):
        if seed % KILLS_A_FILE == 0:
            session = started(games[seed // KILLS_A_FILE % len(games)])
            write_notes(session, "0")
            path = encounter_folder.create(session.encounter)
        shown = kill_once(CONTEXT, path, seed)
        found = encounters.load(path)
        print(shown, found.fight.notes, found.undo[-1].label, sep="\t", flush=True)


def main_preparing(kills):
    system = system_for("wfrp2e")
    path = Library().add(system, Ability(name="Counter"), ABILITIES).path
    for seed in range(kills):
        shown = kill_once(CONTEXT, path, seed, prepare)
        ability = Library().read(system, ABILITIES, path).item
        [typed] = unsaved_edits.find("sheet").changes
        options = house_rules.new_encounter_of(system).fight.options
        print(shown, ability.rating, typed["ws"], options.initiative, sep="\t", flush=True)


if __name__ == "__main__":
    (main_preparing if "preparing" in sys.argv else main)(int(sys.argv[1]))
