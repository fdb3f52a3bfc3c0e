"""The paste dialog, and everything that leaves Affray as a file or on the clipboard."""
