"""Models: choosing one, asking it, and making sense of its reply."""
