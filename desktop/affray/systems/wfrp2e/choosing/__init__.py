"""How a forecast's fighter chooses: whom to go for, what its actions are worth, and its best turn."""
