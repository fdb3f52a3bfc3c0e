"""A block becomes a profile. Its weapons, armour and talents are read by the game's `stat_block`."""
