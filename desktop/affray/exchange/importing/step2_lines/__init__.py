"""The text is cut into numbered lines, and loses its markup."""
