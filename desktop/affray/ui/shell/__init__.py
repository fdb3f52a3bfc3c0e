"""The main window, its menus and commands, and the controller."""
