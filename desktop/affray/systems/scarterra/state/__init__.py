"""What a fight changes about a combatant, and its numbers as they stand."""
