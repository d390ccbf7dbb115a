"""A loopback model hub that redirects and serves ranges, with switches for its faults."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    """`with Hub({name: bytes}) as hub:` serves those files for any repository, at `hub.url`."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = dict(files)
        self.requests = []  # (file name, first byte asked for)
        self.statuses = []  # Errors for the next requests.
        self.honours_ranges = True
        self.cut_after = None  # Bytes of each reply to send before hanging up.
        self.hold_after = None  # Bytes of each reply to send before waiting for `release`.
        self.release = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients are killed on purpose."""

    def starts(self, name):
        return [start for requested, start in self.requests if requested == name]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        if "/resolve/" in self.path:
            self._begin(302, {"Location": f"/blobs/{name}"})
            return
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        hub.requests.append((name, start))
        if hub.statuses or name not in hub.files:
            self._begin(hub.statuses.pop(0) if hub.statuses else 404, {})
            return
        start = start if hub.honours_ranges else 0
        body = memoryview(hub.files[name])[start:]
        self._begin(206 if start else 200, {"Content-Length": len(body)})
        if (held := hub.hold_after) is not None and len(body) > held:
            self.wfile.write(body[:held])
            hub.release.wait()
            body = body[held:]
        self.wfile.write(body[: hub.cut_after])

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass
