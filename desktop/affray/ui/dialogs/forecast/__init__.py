"""Live odds, and the forecast dialog with its charts."""
