"""What a game tells the stat block reader, and what passes between the two."""
