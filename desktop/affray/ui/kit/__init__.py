"""Widgets and the theme that every window shares."""
