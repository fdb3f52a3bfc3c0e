"""Casting: the spells known, what they cost, counters, and Invocation."""
