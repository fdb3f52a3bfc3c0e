"""The other windows. Each is imported when it is first wanted."""
