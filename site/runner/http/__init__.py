"""The way of a request: from `send`, past the trace, to the practice model or the broker."""
