"""Serves one page on loopback under a host's name, and returns once it is listening. Runs as root.

Arguments: HOST PAGE [CERTIFICATE KEY]
"""

import os
import ssl
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

host, page_path, *credentials = sys.argv[1:]
page = Path(page_path).read_bytes()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path.partition("?")[0] not in ("/", "/index.html"):
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)


server = ThreadingHTTPServer(("127.0.0.1", 443 if credentials else 80), Handler)
if credentials:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(credentials[0], credentials[1])
    # A browser opens connections that it never uses, and their handshakes would block the others.
    server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
with Path("/etc/hosts").open("a") as hosts:
    hosts.write(f"\n127.0.0.1\t{host}\n")

if os.fork() == 0:
    os.setsid()
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    server.serve_forever()
