import asyncio
import json

from mcp import Client

from server import server


async def main() -> None:
    async with Client(server) as library:
        for tool in (await library.list_tools()).tools:
            print(f"{tool.name}: {tool.description}")
            print(json.dumps(tool.input_schema["properties"]))

        for title in ["Dune", "Dun"]:
            result = await library.call_tool(
                "count_copies", {"title": title}
            )
            print(f"\n{title}: is_error={result.is_error}")
            print(result.content[0].text)


asyncio.run(main())
