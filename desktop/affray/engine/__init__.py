"""What every game shares: questions and dice, fighters, turns, the log, and the session."""
