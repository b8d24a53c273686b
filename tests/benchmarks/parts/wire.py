"""Clients that do as little as they can, since they share the cores with the server."""

import socket
import time

import orjson


def request(method, path, token="", body=None, prefix="/api/v1"):
    content = b"" if body is None else orjson.dumps(body)
    head = (
        f"{method} {prefix}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
    )
    return head.encode() + content


class Connection:
    """HTTP/1.1 to a port on loopback, kept alive. Any answer but a success is a fault."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=70)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.reader = self.socket.makefile("rb")

    def send(self, message):
        self.socket.sendall(message)

    def receive(self):
        status, length = self.reader.readline(), 0
        while line := self.reader.readline().strip():
            if line.lower().startswith(b"content-length:"):
                length = int(line.partition(b":")[2])
        body = self.reader.read(length)
        assert status[9:10] in (b"1", b"2"), (status or "the server hung up", body)
        return body

    def time(self, message):
        began = time.perf_counter()
        self.send(message)
        self.receive()
        return time.perf_counter() - began

    def call(self, *parts, **more):
        self.send(request(*parts, **more))
        return orjson.loads(self.receive())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.reader.close()
        self.socket.close()


class SocketIo(Connection):
    """One Socket.IO namespace over a WebSocket, which is how boardgame.io takes moves."""

    def __init__(self, port, namespace):
        super().__init__(port)
        self._event = f"42/{namespace},".encode()
        self.send(
            b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        super().receive()
        self._packet()
        self.send(_frame(f"40/{namespace},".encode()))
        self._packet()

    def event(self, *arguments):
        return _frame(self._event + orjson.dumps(arguments))

    def receive(self):
        """The next event that carries a game's state."""
        while True:
            packet = self._packet()
            if packet == b"2":
                self.send(_frame(b"3"))
            elif packet.startswith((b'["update"', b'["sync"'), len(self._event)):
                return packet

    def _packet(self):
        _, length = self.reader.read(2)
        if length >= 126:
            length = int.from_bytes(self.reader.read(2 if length == 126 else 8))
        return self.reader.read(length)


def _frame(text):
    size = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
    # A client must mask what it sends, and a mask of zeros leaves the text as it is.
    return b"\x81" + size + bytes(4) + text
