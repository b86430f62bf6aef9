import json

from mcp import Client


async def list_tools(mcp: Client, allowed: set[str]) -> list[dict]:
    """A server's tools, in the shape that Chat Completions takes."""
    return [
        {
            "type": "function",
            "function": {
                "name": tool.name,
                "description": tool.description or "",
                "parameters": tool.input_schema,
            },
        }
        for tool in (await mcp.list_tools()).tools
        if tool.name in allowed
    ]


async def run_tool(
    mcp: Client, allowed: set[str], name: str, arguments: str
) -> str:
    """Have the server run a tool call. Returns the tool result."""
    if name not in allowed:
        return f"Error: there is no tool called {name}."
    try:
        result = await mcp.call_tool(
            name, json.loads(arguments or "{}")
        )
    except Exception as error:  # Told what failed, a model can retry.
        return f"Error: {error!r}"
    texts = [b.text for b in result.content if b.type == "text"]
    return ("Error: " if result.is_error else "") + "\n".join(texts)
