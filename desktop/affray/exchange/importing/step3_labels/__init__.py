"""Labels are matched to what follows them, which sorts the lines into numbers, sections and prose."""
