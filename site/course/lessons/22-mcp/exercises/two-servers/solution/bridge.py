import json

from mcp import Client


async def list_tools(
    servers: dict[str, Client],
    allowed: set[str],
) -> list[dict]:
    tools = []
    for server in servers:
        for tool in (await servers[server].list_tools()).tools:
            name = f"{server}__{tool.name}"
            if name not in allowed:
                continue
            function = {
                "name": name,
                "description": tool.description or "",
                "parameters": tool.input_schema,
            }
            tools.append({"type": "function", "function": function})
    return tools


async def run_tool(
    servers: dict[str, Client],
    allowed: set[str],
    name: str,
    arguments: str,
) -> str:
    if name not in allowed:
        return f"Error: there is no tool called {name}."
    server, _, tool = name.partition("__")
    try:
        result = await servers[server].call_tool(
            tool,
            json.loads(arguments or "{}"),
        )
    except Exception as error:  # Told what failed, a model can retry.
        return f"Error: {error!r}"
    texts = [b.text for b in result.content if b.type == "text"]
    return ("Error: " if result.is_error else "") + "\n".join(texts)
