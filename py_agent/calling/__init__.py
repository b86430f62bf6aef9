"""Tools: describing a function to a model, and running the calls that the model makes."""
