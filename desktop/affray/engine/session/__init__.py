"""An encounter being played: steps, their log, and undo."""
