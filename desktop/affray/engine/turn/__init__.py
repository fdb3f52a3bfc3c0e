"""Rounds, turns, actions, and the GM's changes to who is in the fight."""
