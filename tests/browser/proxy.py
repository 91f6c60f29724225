"""A school's web filter, between a browser and the test server."""

import socket
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Proxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.site_port = site.port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        # A filter that reads a reply to its end before passing it on never passes on a stream.
        self.holds_streams = False


@contextmanager
def proxy_to(site):
    with Proxy(site) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy
        proxy.shutdown()


class _Connection(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.site_port)) as site:
            requests = Thread(target=self.forward, args=(self.request, site), daemon=True)
            requests.start()
            self.forward(site, self.request)
            requests.join()

    def forward(self, source, destination):
        streaming = False
        with suppress(OSError):
            while data := source.recv(65536):
                streaming |= b"content-type: text/event-stream" in data.lower()
                if not (streaming and self.server.holds_streams):
                    destination.sendall(data)
        with suppress(OSError):
            destination.shutdown(socket.SHUT_RDWR)
