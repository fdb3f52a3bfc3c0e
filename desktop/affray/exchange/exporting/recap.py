"""The log and a recap of a fight, as Markdown."""

import re
from collections.abc import Iterator

from affray.engine.game import AnySystem
from affray.engine.present.players import GONE, is_secret
from affray.engine.state.encounter import AnyEncounter
from affray.engine.state.fighter import Fighter

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def recap(system: AnySystem, encounter: AnyEncounter) -> str:
    """What to tell the players afterwards. Foes that they never met are left out."""
    fight = encounter.fight
    length = {0: "not yet fought", 1: "1 round"}.get(fight.round, f"{fight.round} rounds")
    lines = [f"# {_text(fight.title)}", "", f"{system.title}, {length}."]
    sides: dict[str, list[Fighter]] = {}
    for fighter in fight.fighters.values():
        if fighter.status != "waiting" and not fighter.hidden:
            sides.setdefault(fighter.side, []).append(fighter)
    for side, fighters in sides.items():
        lines += ["", f"## {_text(side[:1].upper() + side[1:])}", ""]
        lines += [f"- **{_text(fighter.name)}**: {_text(left_with(system, fighter))}" for fighter in fighters]
    if moments := list(_moments(encounter)):
        lines += ["", "## Turning points", "", *moments]
    return "\n".join(lines) + "\n"


def log_markdown(system: AnySystem, encounter: AnyEncounter) -> str:
    """Every line of the log, with its rolls and sums."""
    lines = [f"# {_text(encounter.fight.title)}", "", f"{system.title}."]
    for index, line in enumerate(encounter.log):
        if line.kind == "round":
            lines += ["", f"## {_text(line.text)}"]
            continue
        if not index or encounter.log[index - 1].kind == "round":
            lines.append("")
        lines.append(f"- **{_text(line.text)}**" if line.kind == "grave" else f"- {_text(line.text)}")
        lines += [f"  - {_text(detail)}" for detail in line.details]
    return "\n".join(lines) + "\n"


def _text(words: str) -> str:
    """On one line, with nothing that Markdown or HTML would act on."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(words.split())))


def left_with(system: AnySystem, fighter: Fighter) -> str:
    """How it left the fight, its harm and the tests that are due, in a line."""
    parts = [sentence.rstrip(".") for sentence in system.present.aftermath(fighter)]
    if status := GONE.get(fighter.status):
        when = f"{status} in round {fighter.left_in}" if fighter.left_in else status
        parts = [when] if fighter.status == "dead" else [when, *parts]
    return ". ".join(part[:1].upper() + part[1:] for part in parts or [system.present.gauge(fighter).words])


def listed(names: list[str]) -> str:
    """Names as a sentence has them: Klaus, Thariel and Brunhild."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _moments(encounter: AnyEncounter) -> Iterator[str]:
    when = ""
    for line in encounter.log:
        if line.kind == "round":
            when = f"{line.text}: "
        elif line.kind == "grave" and not is_secret(encounter.fight, line):
            yield f"- {_text(when + line.text)}"
