"""The strip that shows the line: who is where, and how far the acting fighter can go."""
