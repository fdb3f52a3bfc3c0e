"""The pieces are shared out among the creatures, one block each."""
