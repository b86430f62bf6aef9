"""Fetches each package as it is imported, and adapts those that need it to the browser."""
