# Check swaps this file for others like it.
import asyncio
import time

STOCK = {"North": 0, "South": 4, "East": 1, "West": 0, "Harbour": 7}


def count(branch: str) -> int:
    time.sleep(0.3)
    return STOCK[branch]


async def acount(branch: str) -> int:
    await asyncio.sleep(0.3)
    return STOCK[branch]
