"""Just enough HTTP and WebSocket to load this server. Full clients take as much processor as it does."""

import asyncio
import json

from websockets.frames import Frame, Opcode
from websockets.utils import generate_key

_END_OF_HEAD = b"\r\n\r\n"


class _Client(asyncio.Protocol):
    """`answer` is given the next HTTP answer's head and content."""

    unread = b""
    answer = None

    @classmethod
    async def open(cls, port):
        _, client = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        return client

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        if self.answer is not None and not self.answer.done():
            self.answer.set_exception(error or ConnectionError("the server hung up"))

    def data_received(self, data):
        self.unread += data
        head, has_head, rest = self.unread.partition(_END_OF_HEAD)
        size = int(head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0)
        if has_head and len(rest) >= size:
            self.unread = rest[size:]
            if not self.answer.cancelled():
                self.answer.set_result((head, rest[:size]))

    async def exchange(self, method, path, headers, content, status):
        self.answer = asyncio.get_running_loop().create_future()
        self.transport.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode() + content
        )
        head, content = await self.answer
        if not head.startswith(b"HTTP/1.1 " + status):
            raise RuntimeError(content.decode())
        return content


class Connection(_Client):
    async def request(self, method, path, body=None, token=None):
        content = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = f"Authorization: Bearer {token}\r\n" if token else ""
        headers += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
        return json.loads(await self.exchange(method, path, headers, content, b"200"))


class Socket(_Client):
    """Gives `hear` each message, as bytes, and answers pings."""

    @classmethod
    async def open(cls, port, path, hear):
        socket = await super().open(port)
        socket.hear = hear
        headers = "Connection: Upgrade\r\nUpgrade: websocket\r\n"
        headers += f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {generate_key()}\r\n"
        await socket.exchange("GET", path, headers, b"", b"101")
        return socket

    def send(self, text):
        self._send_frame(Opcode.TEXT, text.encode())

    def data_received(self, data):
        if self.answer.done():
            self.unread += data
        else:
            super().data_received(data)
        while self.answer.done() and len(self.unread) >= 2:
            # No message of the server's is split, or needs more than two bytes for its length.
            start, size = 2, self.unread[1]
            if size == 126:
                start, size = 4, int.from_bytes(self.unread[2:4])
            if len(self.unread) < start + size:
                return
            opcode, payload = self.unread[0] & 0x0F, self.unread[start : start + size]
            self.unread = self.unread[start + size :]
            if opcode == Opcode.TEXT:
                self.hear(payload)
            elif opcode == Opcode.PING:
                self._send_frame(Opcode.PONG, payload)

    def _send_frame(self, opcode, payload):
        self.transport.write(Frame(opcode, payload).serialize(mask=True))
