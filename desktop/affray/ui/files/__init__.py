"""The window's side of files: saving by itself, the browser and the welcome page."""
