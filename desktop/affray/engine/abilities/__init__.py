"""Talents, traits, poisons and spells: one kind of record, and how it is run and read aloud."""
