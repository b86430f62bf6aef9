from langchain.tools import tool
from py_agent import tools


@tool
def search(query: str) -> str:
    """Search Wikipedia for a fact."""
    try:
        return tools.search(query)
    except (RuntimeError, ValueError) as error:
        return f"Error: {error}"


@tool
def calculator(expression: str) -> str:
    """Work out arithmetic, such as 2 * (3 + 4)."""
    try:
        return str(tools.calculator(expression))
    except ValueError as error:  # LangChain would end the run.
        return f"Error: {error}"
