"""Casting spells, and what can go wrong."""
