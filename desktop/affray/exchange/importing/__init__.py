"""From pasted text and files to profiles."""
