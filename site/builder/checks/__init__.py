"""What `py-agent-site check` tries: a course's exercises, and its programs in the browser."""
