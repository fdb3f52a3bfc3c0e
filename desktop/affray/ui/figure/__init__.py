"""The body figure: where blows land, what armour covers it, and what its hands hold."""
