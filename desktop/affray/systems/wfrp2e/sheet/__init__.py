"""What is written on a character sheet, and the options of an encounter."""
