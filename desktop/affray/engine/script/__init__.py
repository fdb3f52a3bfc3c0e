"""Fights written down with their dice."""
