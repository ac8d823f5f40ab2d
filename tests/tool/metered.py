"""A real worker behind a TCP port whose output is rationed, which holds a render at any point."""

import contextlib
import os
import socket
import subprocess
import threading

from support.places import BUILD, FAST_TOOL
from support.running import run_tool

SCENE = "four-spheres"
SIZE = "--size=90x60"
HALF = 600 * 33 // 2  # bytes: tiles times their frame


def clean_render(folder, scene=SCENE, size=SIZE):
    run_tool("render", scene, size, "--emulate=native", "-o", folder / "clean.png", tool=FAST_TOOL)
    return folder / "clean.png"


class MeteredBoard:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = f"tcp://127.0.0.1:{self.listener.getsockname()[1]}"
        self.allowance = 0
        self.changed = threading.Condition()
        self.workers = []
        threading.Thread(target=self.accept, daemon=True).start()

    def allow(self, count=float("inf")):
        with self.changed:
            self.allowance += count
            self.changed.notify_all()

    def is_spent(self):
        return self.allowance <= 0

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                line = self.listener.accept()[0]
                line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                worker = subprocess.Popen([BUILD / "firmware" / "native.elf"], stdin=line,
                                          stdout=subprocess.PIPE)
                self.workers.append(worker)
                threading.Thread(target=self.pass_on, args=(worker, line), daemon=True).start()

    def pass_on(self, worker, line):
        with line, worker.stdout, contextlib.suppress(OSError):
            while data := os.read(worker.stdout.fileno(), 512):
                with self.changed:
                    self.changed.wait_for(lambda: self.allowance > 0)
                    self.allowance -= len(data)
                line.sendall(data)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.allow()
        for worker in self.workers:
            worker.kill()
            worker.wait()
