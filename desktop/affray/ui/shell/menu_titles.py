"""The words on the menu bar, which the first paint shows before there are any menus."""

MENU_TITLES = ("&Encounter", "E&dit", "&Combatant", "&Fight", "&Library", "&View", "&Help")
