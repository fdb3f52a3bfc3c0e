"""What will happen: the exact odds of one attack, and whole fights played many times."""
