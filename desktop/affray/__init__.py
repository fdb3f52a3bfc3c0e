"""Affray: an offline encounter manager for tabletop game masters."""
