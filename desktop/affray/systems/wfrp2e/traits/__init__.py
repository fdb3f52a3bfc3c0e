"""What sets off a creature's traits and poisons, and the few that are rules of their own."""
