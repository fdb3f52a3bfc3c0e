"""The action panel."""
