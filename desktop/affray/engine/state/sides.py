"""The two sides that every fight has. The GM may name others."""

PARTY = "party"
FOES = "foes"
