import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append((self.path, self.headers["Range"]))
        site.times.append(time.monotonic())
        site.agents.append(self.headers["User-Agent"])
        fault = site.faults.pop(0) if site.faults else None
        content = site.files.get(self.path)
        if isinstance(fault, int) or content is None:
            self.send_error(fault or 404)
            return
        tag = f'"{hashlib.sha256(content).hexdigest()}"'
        resumes = site.takes_ranges and self.headers["Range"] and self.headers["If-Range"] in (None, tag)
        body = content[int(self.headers["Range"][6:-1]) :] if resumes else content
        if not body:
            self.send_error(416)
            return
        self.send_response(206 if resumes else 200)
        self.send_header("ETag", tag)
        if fault != "cut unmarked":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault else body)

    def end_headers(self):
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """A loopback web server for `files`. Each request uses up one of `faults`: a status, "cut" or "cut unmarked"."""
    monkeypatch.setattr("genetrellis.downloads.RETRY_SECONDS", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests, server.takes_ranges = {}, [], [], True
        server.times, server.agents, server.retry_after = [], [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
