"""Turns a course into the files of a site."""
