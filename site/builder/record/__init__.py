"""Runs a course's programs on the author's computer, and keeps what they print."""
