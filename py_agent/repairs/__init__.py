"""Reading what small and local models really send, which is often not quite what was asked for.

One rule holds throughout: a reply is repaired only where it can mean just one thing. Where it could
mean two, the model is told what was wrong, and tries again.
"""
