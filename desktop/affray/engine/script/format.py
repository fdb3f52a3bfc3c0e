"""A script as it is written: its combatants, and its steps with their dice."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictInt

from affray.engine.bundled import plain
from affray.engine.dice.questions import DEFENCE, Answer, Choice
from affray.engine.errors import Illegal
from affray.engine.model import Count, Model, Name
from affray.engine.state.fight import MAX_FIGHTERS
from affray.engine.state.scene import Altitude, Cover, Footing, Light, Yards
from affray.engine.state.sides import FOES


class Start(Model):
    model_config = ConfigDict(extra="allow")

    conditions: tuple[str, ...] = ()


class Combatant(Model):
    """Any other key is a field of the game's profile."""

    model_config = ConfigDict(extra="allow")

    name: Name
    side: Name = FOES
    # A bundled creature to start from.
    like: str | None = None
    count: Annotated[int, Field(ge=1, le=MAX_FIGHTERS)] = 1
    arrives: Count = 0
    hidden: bool = False
    group: str = ""
    at: Yards | None = None
    cover: Cover = "none"
    altitude: Altitude = "ground"
    # The name of its mount. With a count, of as many mounts.
    rides: str | None = None
    start: Start = Field(default_factory=Start)


class ScriptStep(Model):
    """Any other key is the game's own, such as `weapon` or `yards`."""

    model_config = ConfigDict(extra="allow")

    actor: str
    action: str
    target: str | None = None
    also: tuple[str, ...] = ()
    # Those who are only partly inside an area.
    partly: tuple[str, ...] = ()
    location: str | None = None
    dice: tuple[StrictInt, ...] = ()
    defence: str | tuple[str | None, ...] | None = None
    # Offers to take, by id ("fate"), and other choices, question to option.
    accept: tuple[str, ...] = ()
    choose: dict[str, str] = Field(default_factory=dict)
    override: bool = False

    def defence_against(self, attack: int) -> str:
        """A lone word serves the first attack."""
        listed = self.defence if isinstance(self.defence, tuple) else (self.defence,)
        return (listed[attack] if attack < len(listed) else None) or "none"

    def choice(self, question: Choice, attack: int = 0) -> Answer:
        """What the step says to a choice. Raises Illegal for a closed option that it does not overrule."""
        # A script may also copy the words that the window shows.
        names = {plain(question.id), plain(question.name)}
        if question.id == DEFENCE:
            wanted = self.defence_against(attack)
        elif not names.isdisjoint(map(plain, self.accept)):
            wanted = "yes"
        else:
            wanted = next((v for k, v in self.choose.items() if plain(k) in names), question.default)
        named = [o.id for o in question.options if plain(wanted) in (plain(o.id), plain(o.label))]
        if question.always_ask and not named:
            # "Bow" still readies a goblin's, which is now a Shortbow.
            named = [
                o.id for o in question.options if plain(wanted) and plain(o.label).endswith(plain(wanted))
            ]
        option = question.option(named[0] if named else wanted)
        if option.closed and not self.override:
            raise Illegal(option.closed)
        return Answer(choice=option.id, overruled=bool(option.closed))


class Morale(Model):
    """A breaking point. With a leader and no share, only the leader's fall counts."""

    side: Name = FOES
    group: str = ""
    share: Annotated[int, Field(ge=0, le=100)] | None = None
    leader: str | None = None


class Script(Model):
    # Format 2 runs special rules, whose dice a script of format 1 does not have.
    format: Literal[1, 2] = 1
    system: str
    title: Name = "Scripted fight"
    notes: str = ""
    options: dict[str, Any] = Field(default_factory=dict)
    light: Light = "day"
    footing: Footing = "firm"
    difficult_ground: bool = False
    morale: tuple[Morale, ...] = ()
    combatants: Annotated[tuple[Combatant, ...], Field(min_length=1, max_length=MAX_FIGHTERS)]
    steps: tuple[ScriptStep, ...] = ()
