"""What the words of an ability mean in WFRP. Spells, curses, traits and poisons all run through here."""
