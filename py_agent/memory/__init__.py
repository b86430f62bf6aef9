"""The conversation: keeping it, shortening it and saving it."""
