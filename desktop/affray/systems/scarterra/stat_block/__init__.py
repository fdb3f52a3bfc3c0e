"""How Scarterra's stat blocks are read and written."""
