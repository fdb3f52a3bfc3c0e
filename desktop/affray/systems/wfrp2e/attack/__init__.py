"""One attack: plan, roll, defence, damage and apply."""
