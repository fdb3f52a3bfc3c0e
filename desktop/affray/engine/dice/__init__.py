"""How a rule gets its dice, and the sums that they are rolled against."""
