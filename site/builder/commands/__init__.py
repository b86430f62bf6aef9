"""A module for each command of `py-agent-site`."""
