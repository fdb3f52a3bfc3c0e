"""The combatant lists."""
