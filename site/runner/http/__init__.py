"""The way of a request: from `send`, past the trace, to whoever answers it."""
