from py_agent_site.locations import runner_module

runner_module("job")  # This makes `py_agent_runner` importable.
