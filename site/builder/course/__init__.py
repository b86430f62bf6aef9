"""Reads a course's folder into objects, and reports each mistake in it by file and line."""
