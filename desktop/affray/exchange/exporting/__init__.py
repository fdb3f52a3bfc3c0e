"""Stat blocks, tables and recaps, written out."""
