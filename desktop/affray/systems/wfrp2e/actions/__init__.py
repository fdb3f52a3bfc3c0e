"""What a fighter can do on its turn, and the GM outside it."""
