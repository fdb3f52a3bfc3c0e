"""What the keys of play mean. Only `keys` knows Qt."""
