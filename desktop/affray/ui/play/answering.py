"""Turns keys into answers to the open question."""

from affray.engine.dice.questions import (
    Answer,
    Choice,
    Initiative,
    Option,
    Percentile,
    initiative_id,
    whole_number,
)
from affray.engine.errors import BadAnswer
from affray.engine.session.session import Session
from affray.engine.session.step import Asked
from affray.engine.turn import initiative
from affray.ui.play.guard import PAUSE, DigitGuard
from affray.ui.play.modes import row_of
from affray.ui.play.shortcuts import SHORTCUTS, Command

# A button's key for an option, followed by the option's id.
OPTION = "option:"
# The keys that can begin an answer to a die.
ROLL_KEYS = frozenset("0123456789=/!YNR")
_LONGEST = 120


class Answering:
    def __init__(self, session: Session, guard: DigitGuard) -> None:
        self._session, self._guard = session, guard
        self.text = ""
        # Whose initiative the next total is, if not the one asked for.
        self.redirect: int | None = None
        # A closed option that the GM has tried, and one reached with the arrow keys.
        self.refused: str | None = None
        self.pointed: str | None = None
        # Who last had a d100 typed, and when.
        self._last_d100: tuple[int, float] | None = None

    def clear(self) -> None:
        self.text, self.redirect, self.refused, self.pointed = "", None, None, None

    def press(self, asked: Asked, key: str) -> bool:
        """False if the key means nothing to this question."""
        try:
            if isinstance(asked.question, Choice):
                return self._at_choice(asked, asked.question, key)
            return self._at_die(asked, key)
        except BadAnswer:
            self.text = ""
            raise

    def _at_choice(self, asked: Asked, choice: Choice, key: str) -> bool:
        option = _option_for(choice, key)
        if option:
            self.refused = option.id if option.closed else None
            self._give(Answer(choice=option.id))
        elif key == SHORTCUTS[Command.OVERRULE] and self.refused:
            self._give(Answer(choice=self.refused, overruled=True))
        elif key in ("Left", "Right"):
            ids = [option.id for option in choice.options if not option.closed] or [choice.best]
            now = self.pointed or choice.best
            self.pointed = ids[
                ((ids.index(now) if now in ids else 0) + (1 if key == "Right" else -1)) % len(ids)
            ]
        elif key == "Enter" and self.pointed:
            self._give(Answer(choice=self.pointed))
        elif key == "Enter":
            self._session.run_on()
        elif key in ROLL_KEYS and choice.leads_on:
            self.clear()
            self._session.lead_on()
            if self._session.question:
                self.press(self._session.question, key)
        elif key in ROLL_KEYS:
            raise BadAnswer(f"{choice.name} for {asked.who}: {choice.hint}")
        else:
            return False
        return True

    def _at_die(self, asked: Asked, key: str) -> bool:
        question = asked.question
        key = "," if key == "." and "," in question.characters else key
        if isinstance(question, Initiative) and self._redirects(key):
            return True
        if key == "Enter" and not self.text:
            self._session.run_on()
        elif key == "Enter":
            self._parse(asked, entered=True)
        elif key == "R":
            self.clear()
            self._session.roll()
        elif (len(key) == 1 and key in question.characters) or (key == "=" and not self.text):
            self.text = (self.text + key)[:_LONGEST]
            self._parse(asked, entered=False)
        elif key in ("Y", "N") and question.takes_verdict:
            self._give(Answer(verdict=key == "Y"))
        elif key in ROLL_KEYS:
            raise BadAnswer(f"{question.name}: {question.hint}")
        else:
            return self._changes_choice(key)
        return True

    def _parse(self, asked: Asked, *, entered: bool) -> None:
        question, text = asked.question, self.text
        if text.startswith("=") and not question.takes_total:
            if entered:
                self.clear()
                self._session.hit_for(whole_number(text[1:], question.name))
            return
        if entered and isinstance(question, Percentile) and self._ran_on(asked):
            raise BadAnswer(f"{question.name} for {asked.who} comes first: {text} not used")
        answer = question.parse(text, entered=entered)
        if answer is not None:
            self._give(answer)
            self._last_d100 = (
                (asked.who.id, self._guard.clock()) if isinstance(question, Percentile) else None
            )

    def _ran_on(self, asked: Asked) -> bool:
        """One digit and Enter, hard on someone else's d100, is their damage die and not this roll."""
        last, self._last_d100 = self._last_d100, None
        step = self._session.step
        if last is None or step is None or not step.asked:
            return False
        return last[0] != asked.who.id and self._guard.clock() < last[1] + PAUSE

    def _give(self, answer: Answer) -> None:
        key = None if self.redirect is None else (initiative_id(self.redirect), 0)
        self._session.answer(answer, key)
        self.clear()

    def _redirects(self, key: str) -> bool:
        chosen = row_of(self._session.fight, key)
        if chosen is not None:
            self.redirect_to(chosen)
        return chosen is not None

    def redirect_to(self, chosen: int) -> None:
        """A group's roll is asked of its first member."""
        fighters = self._session.fight.fighters
        peers = [fighter for fighter in fighters.values() if fighter.status == fighters[chosen].status]
        self.redirect = next(
            slot[0].id for slot in initiative.slots(peers) if any(f.id == chosen for f in slot)
        )

    def _changes_choice(self, key: str) -> bool:
        """D at the parry's die turns the parry into a dodge."""
        step = self._session.step
        before = step.asked[-1] if step and step.asked else None
        if before is None or not isinstance(before.question, Choice) or not before.question.leads_on:
            return False
        if _option_for(before.question, key) is None:
            return False
        self.clear()
        self._session.reopen(before.key)
        return self._at_choice(before, before.question, key)


def _option_for(choice: Choice, key: str) -> Option | None:
    return next((option for option in choice.options if key in (option.key, OPTION + option.id)), None)
