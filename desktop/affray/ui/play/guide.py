"""What a newcomer is told to do next, in the first turns of an example."""

from affray.engine.dice.questions import Choice, Initiative
from affray.ui.play.view import View

# After this many turns the guide says its last words, and goes with the turn after.
GUIDED_TURNS = 6


def advice(view: View, turns: int) -> str:
    """`turns` have been ended so far."""
    if view.aside:
        return "Each row of the turn order has a letter. Press it or click the row. Esc goes back."
    if view.step and view.step.question:
        return _at_a_question(view)
    if not view.fight.round:
        return (
            "This fight is ready to play, and nothing you do can spoil it. Click Roll initiative, or press I."
        )
    if turns >= GUIDED_TURNS:
        return "That is how it runs. Ctrl+Z takes back any step, Ctrl+K finds a command, F1 is the manual."
    actor = view.actor
    if actor is None or view.panel is None or view.panel.intent is None:
        return "The result is below, and every sum is in the log. Click Next turn, or press Space."
    if view.target is None and not view.panel.targets:
        return f"It is {actor}'s turn. Click an opponent in the turn order to make it the target."
    if actor.app_rolls:
        return f"Affray rolls for {actor}. Click Roll, or press Enter. Next turn goes on at any time."
    if not view.prompt.pad:
        return f"Click one of {actor}'s actions above, or Next turn to go on."
    return f"Type {actor}'s roll for the outlined action, or click Roll. You can click another action first."


def _at_a_question(view: View) -> str:
    asked = view.step.question if view.step else None
    if asked is None:
        return ""
    if isinstance(asked.question, Initiative):
        return f"Affray has rolled for the foes. Type the total for {asked.who}, or click Roll."
    if isinstance(asked.question, Choice):
        return f"{asked.who} has a choice. Click one of the buttons below; the lit one is usually best."
    return "Affray asks for each roll as the rules need it. Type it, or click Roll. Back corrects a slip."
