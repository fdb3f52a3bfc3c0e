"""The command line: the same rules as the window, without Qt."""
