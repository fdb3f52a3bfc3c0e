"""Fighters and blows as the window shows them."""
