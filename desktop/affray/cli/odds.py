"""`affray odds`: the exact odds of a script's last step."""

from argparse import Namespace

from affray.engine.dice.questions import Choice
from affray.engine.errors import AffrayError
from affray.engine.script.format import Script
from affray.engine.script.player import ScriptPlayer
from affray.forecast.odds import Odds, odds_of
from affray.storage.scripts import load_script, naming
from affray.systems import system_for

# Rarer amounts of damage share the readable table's last row.
_RARE = 0.0005
_BAR = 40


def run(args: Namespace) -> tuple[dict[str, object], str]:
    script = load_script(args.script)
    with naming(args.script):
        odds = last_step_odds(script)
    system, step = system_for(script.system), script.steps[-1]
    action = system.rules.actions[step.action]
    rows = [("Hit", f"{odds.hit:.2%}"), (f"Mean {system.present.damage_label}", f"{odds.mean:.2f}")]
    rows.append((system.present.down_label.capitalize(), f"{odds.down:.2%}"))
    if action.effect:
        rows.append((action.effect.capitalize(), f"{odds.effect:.2%}"))
    lines = [f"{step.actor}: {action.label}" + (f" on {step.target}" if step.target else "")]
    lines += [f"  {label:<16}{value:>8}" for label, value in rows]
    lines += ["", system.present.damage_label.capitalize(), *_damage_rows(odds)]
    damage = {str(amount): chance for amount, chance in {0: 0.0, **odds.damage}.items()}
    return odds._asdict() | {"damage": damage}, "\n".join(lines)


def last_step_odds(script: Script) -> Odds:
    """The step's own defence and choices hold, as they would if it were played."""
    if not script.steps:
        raise AffrayError("steps: odds need a last step to work out")
    system = system_for(script.system)
    player = ScriptPlayer(system, script)
    *earlier, last = script.steps
    for step in earlier:
        player.play(step)
    fight, intent = player.declare(last)

    def choose(question: Choice) -> str:
        return question.take(last.choice(question))

    where = f"step {len(script.steps)} ({last.actor}, {last.action})"
    try:
        odds = odds_of(system, fight, intent, choose)
    except AffrayError as error:
        raise AffrayError(f"{where}: {error}") from None
    if odds is None:
        raise AffrayError(f"{where}: only an attack or a manoeuvre has odds, and only with known numbers")
    return odds


def _damage_rows(odds: Odds) -> list[str]:
    last = max((amount for amount, chance in odds.damage.items() if chance >= _RARE), default=0)
    rows = [(str(amount), chance) for amount, chance in odds.damage.items() if amount <= last]
    if rest := sum(chance for amount, chance in odds.damage.items() if amount > last):
        rows.append((f"{last + 1}+", rest))
    return [f"  {label:>4} {chance:>8.2%} {'#' * round(chance * _BAR)}".rstrip() for label, chance in rows]
