"""What the GM and the players are shown, in terms that fit every game."""
