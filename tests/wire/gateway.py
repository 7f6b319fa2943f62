"""The stand-in's websocket: sessions, heartbeats, and the replay of what a resumer missed."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN = 4000, 4004


class Session:
    def __init__(self, socket):
        self.id = str(payloads.snowflake())
        self.socket = socket
        self.sequence = 0
        self.backlog = deque(maxlen=200)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, token):
        self.token = token
        self.url = ""
        self.shards = 1
        self.sessions = {}
        """By shard."""
        self.identifies = self.resumes = 0
        self.troubles = deque()
        """What befalls the next connections: "refuse", "hang up" or "silence"."""
        self.close_codes = []

    async def dispatch(self, guild_id, event, data):
        await self.sessions[(guild_id >> 22) % self.shards].dispatch(event, data)

    async def drop(self, code=UNKNOWN_ERROR):
        """Close every connection. Events are kept for the session's return."""
        for session in list(self.sessions.values()):
            socket, session.socket = session.socket, None
            if socket is not None:
                await socket.close(code=code)

    async def invalidate(self):
        """End every session, so that the bot must identify afresh."""
        sessions, self.sessions = self.sessions, {}
        for session in sessions.values():
            await session.socket.send_json({"op": INVALID_SESSION, "d": False})

    async def serve(self, request):
        trouble = self.troubles.popleft() if self.troubles else None
        if trouble == "refuse":
            return web.Response(status=503)
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        if trouble == "hang up":
            await socket.close(code=UNKNOWN_ERROR)
            return socket
        with suppress(ConnectionError):
            if trouble != "silence":
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, **json.loads(frame.data))
        self.close_codes.append(socket.close_code)
        return socket

    async def _hear(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif d["token"] != self.token:
            await socket.close(code=BAD_TOKEN)
        elif op == IDENTIFY:
            session = self.sessions[d["shard"][0]] = Session(socket)
            await session.dispatch("READY", payloads.ready(session.id, self.url, d["shard"]))
            self.identifies += 1
        elif op == RESUME:
            await self._resume(socket, d["session_id"], d["seq"])

    async def _resume(self, socket, session_id, heard):
        session = next((each for each in self.sessions.values() if each.id == session_id), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        session.socket = socket
        for sequence, frame in list(session.backlog):
            if sequence > heard:
                await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.resumes += 1
