"""Warhammer Fantasy Roleplay, 2nd edition: one file for each topic of its combat rules."""
