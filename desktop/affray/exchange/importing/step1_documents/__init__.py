"""A file of any kind becomes plain text, with its pages or sheets."""
