"""Python loads this into the bot under test. It keeps the bot to one address, and can hurry it."""

import asyncio
import os
import socket
import sys

ALLOWED = ("127.0.0.1", int(os.environ["FENCE_PORT"]))


def _fence(event, arguments):
    if event == "socket.getaddrinfo":
        address = arguments[:2]
    elif event == "socket.connect" and arguments[0].family in (socket.AF_INET, socket.AF_INET6):
        address = arguments[1][:2]
    else:
        return
    if address != ALLOWED:
        print(f"FENCE: stopped a connection to {address}", file=sys.stderr, flush=True)
        raise PermissionError(address)


async def _hurried(delay, result=None, sleep=asyncio.sleep):
    """discord.py waits for seconds between tries."""
    return await sleep(delay / 100, result)


sys.addaudithook(_fence)
if os.environ.get("FENCE_HURRY"):
    asyncio.sleep = _hurried
