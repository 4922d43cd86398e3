"""A small web server on loopback, as the host's service would run: for webhooks and for keys."""

import base64
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.redis_servers import free_port

WEBHOOK_SECRET = f"whsec_{base64.b64encode(bytes(32)).decode()}"


class Receiver:
    """`answer` gets each request's path, headers and body, and gives a status, headers and JSON."""

    def __init__(self, answer, certificate=None):
        self.port = free_port()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.port}"
        self.certificate = certificate
        self.answer = answer
        self.server = None

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        self.stop()

    def start(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                status, headers, content = receiver.answer(self.path, dict(self.headers), body)
                data = json.dumps(content).encode()
                self.send_response(status)
                for name, value in (headers | {"content-length": len(data)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

            do_GET = do_POST = respond

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 256

            def handle_error(self, request, address):
                pass  # the node has stopped waiting

        self.server = Server(("127.0.0.1", self.port), Handler)
        if self.certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(self.certificate.cert, self.certificate.key)
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        if self.server is not None:
            self.server.shutdown()
            self.server.server_close()
            self.server = None
