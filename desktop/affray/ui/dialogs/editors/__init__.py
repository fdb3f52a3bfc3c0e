"""The editors of profiles, gear and abilities. They are the only widgets that know which game is played."""
