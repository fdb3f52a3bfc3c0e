"""What a fight is made of: fighters, their effects and relations, and the encounter."""
