"""The runner cannot send a key. This adds the header, and passes every other byte on as it is."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from devkit.process import LOOPBACK


def _copy(read, target):
    with suppress(OSError):
        while data := read(65536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)


@contextmanager
def adding_key(port, key):
    """Gives the address to use in place of Odoo's. Odoo closes a connection after one request."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            if not (request_line := self.rfile.readline()):
                return
            with socket.create_connection((LOOPBACK, port)) as odoo:
                odoo.sendall(request_line + f"Authorization: Bearer {key}\r\n".encode())
                upward = threading.Thread(target=_copy, args=(self.rfile.read1, odoo), daemon=True)
                upward.start()
                _copy(odoo.recv, self.connection)
                upward.join()

    with socketserver.ThreadingTCPServer((LOOPBACK, 0), Handler) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{relay.server_address[1]}"
        finally:
            relay.shutdown()
