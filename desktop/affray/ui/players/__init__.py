"""The second window, for a TV or projector that the players can see."""
