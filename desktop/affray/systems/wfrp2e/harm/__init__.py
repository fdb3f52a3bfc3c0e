"""Being hurt, being healed, and what lasts after the fight."""
