"""A stand-in for `navigator.serial`, whose ports lead over loopback to emulated boards."""

import contextlib
import json
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from support.places import BUILD

STAND_IN = (Path(__file__).parent / "stand_in" / "serial.js").read_text()


class Cable(BaseHTTPRequestHandler):
    """GET streams what the board sends, and POST sends to it."""

    def answer(self):
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Content-Type", "application/octet-stream")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def do_GET(self):
        self.server.listener = self.wfile
        self.answer()
        self.server.unplugged.wait()

    def do_POST(self):
        self.server.line.sendall(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer()

    def log_message(self, *_):
        pass


class EmulatedBoard(ThreadingHTTPServer):
    """Runs an image as the tool would. What it sends while no port is open is lost."""

    def __init__(self, name, image=None):
        super().__init__(("127.0.0.1", 0), Cable)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.listener = None
        self.unplugged = threading.Event()
        self.line, theirs = socket.socketpair()
        manifest = json.loads((BUILD / f"firmware/{name}.json").read_text())
        words = [word.format(hex=image, elf=BUILD / f"firmware/{name}.elf")
                 for word in manifest["emulator"]["words"] if word != "{bin}"]
        with theirs:
            self.process = subprocess.Popen(words, stdin=theirs, stdout=theirs)
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        threading.Thread(target=self.pass_on, daemon=True).start()

    def pass_on(self):
        with self.line, contextlib.suppress(ConnectionError):
            while data := self.line.recv(4096):
                with contextlib.suppress(OSError, AttributeError):
                    self.listener.write(data)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.unplugged.set()
        self.shutdown()
        self.server_close()
