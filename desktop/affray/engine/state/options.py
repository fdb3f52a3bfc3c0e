"""The options that every game has."""

from typing import Literal

from pydantic import Field

from affray.engine import model


class Options(model.Options):
    special_rules: Literal["run", "remind"] = Field(
        "run",
        title="Special rules",
        description="Run traits, poisons, curses and what else a spell does, or only remind you of them.",
    )
