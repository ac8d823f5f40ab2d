"""The native firmware at the far end of a pty or a TCP port, with a hand on the cable between."""

import contextlib
import os
import pty
import select
import socket
import subprocess
import threading
import tty

from support.places import BUILD

TILE_BYTES = 33


def unchanged(data):
    return data


class Cable:
    """`to_board` and `to_host` are given the bytes that pass, and return those that arrive."""

    def __init__(self, image=None, to_board=unchanged, to_host=unchanged, tiles=float("inf"),
                 pool=None):
        self.to_board, self.to_host = to_board, to_host
        self.allowance = tiles * TILE_BYTES  # how many bytes may reach the host in all
        self.passed = 0
        self.command = [BUILD / "firmware" / "native.elf", *([f"-p{pool}"] if pool else []),
                        *([image] if image else [])]
        self.plugged = True
        self.thread = None

    def on_pty(self, link):
        """The port stays open here too, so that its settings outlast a render."""
        near, self.terminal = pty.openpty()
        tty.setraw(self.terminal)
        self.port = link
        link.symlink_to(os.ttyname(self.terminal))
        return self.start(self.serve_pty, near)

    def on_tcp(self, number=0):
        listener = socket.create_server(("127.0.0.1", number))
        self.number = listener.getsockname()[1]
        self.port = f"tcp://127.0.0.1:{self.number}"
        return self.start(self.serve_tcp, listener)

    def start(self, serve, end):
        self.thread = threading.Thread(target=serve, args=[end], daemon=True)
        self.thread.start()
        return self

    def allow(self, tiles=float("inf")):
        self.allowance += tiles * TILE_BYTES

    def unplug(self):
        self.plugged = False
        self.thread.join()

    def serve_pty(self, near):
        self.relay(near)
        self.port.unlink()
        os.close(near)
        os.close(self.terminal)

    def serve_tcp(self, listener):
        with listener:
            while self.plugged:
                if select.select([listener], [], [], 0.02)[0]:
                    with listener.accept()[0] as line:
                        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                        self.relay(line.fileno())

    def relay(self, line):
        os.set_blocking(line, False)
        board = subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                 bufsize=0)
        waiting = b""
        with board, contextlib.suppress(ConnectionError):
            while self.plugged:
                room = int(min(len(waiting), self.allowance - self.passed))
                readable, writable, _ = select.select(
                    [line, board.stdout], [line] * (room > 0), [], 0.02)
                if line in readable:
                    if not (data := os.read(line, 4096)):
                        break
                    board.stdin.write(self.to_board(data))
                if board.stdout in readable:
                    waiting += self.to_host(board.stdout.read(65536))
                if writable:
                    count = os.write(line, waiting[:room])
                    self.passed += count
                    waiting = waiting[count:]
