"""How WFRP's stat blocks are read and written."""
