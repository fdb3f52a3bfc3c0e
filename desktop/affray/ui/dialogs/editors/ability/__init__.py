"""The editor in which the GM builds a spell, trait, poison or special attack from a game's vocabulary."""
