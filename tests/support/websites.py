"""Web sites and a SearXNG on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    """`pages` maps a path to HTML, to (status, headers, bytes), or to a function that is given the handler."""

    def __init__(self, pages=None, host="127.0.0.1", tls=None):
        self.pages = dict(pages or {})
        self.requests = []
        """Each path asked for, with its query."""
        self.headers = []
        self._http = ThreadingHTTPServer((host, 0), _Handler)
        self._http.site = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.port = self._http.server_port
        self.url = f"http://{host}:{self.port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def finds(self, *results):
        """Answer as SearXNG does, with (title, url, snippet) results."""
        found = [dict(zip(("title", "url", "content"), result, strict=True)) for result in results]
        self.pages["/search"] = (200, {"Content-Type": "application/json"}, json.dumps({"results": found}).encode())


def article(title, body):
    return (
        f"<html><head><title>{title}</title><script>track()</script></head><body>"
        f"<nav><a href='/shop'>Shop now</a></nav><article><h1>{title}</h1><p>{body}</p></article></body></html>"
    )


def redirect(location):
    return 302, {"Location": location}, b""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        site.requests.append(self.path)
        site.headers.append(self.headers)
        page = site.pages.get(self.path.partition("?")[0], (404, {}, b"Not here"))
        if isinstance(page, str):
            page = (200, {"Content-Type": "text/html; charset=utf-8"}, page.encode())
        with suppress(OSError):
            if callable(page):
                return page(self)
            status, headers, body = page
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
