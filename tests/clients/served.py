"""A real server on loopback, and a plain client for it."""

import contextlib
import http.client
import json
import subprocess
import sys
import tempfile
from typing import NamedTuple

ARCHLINE = (sys.executable, "-P", "-m", "archline")


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def data(self):
        return json.loads(self.body)


class Client(NamedTuple):
    port: int

    def connect(self):
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120))

    def request(self, method, target, body=None, headers=None):
        with self.connect() as connection:
            sent = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, target, sent, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def get(self, path, headers=None):
        return self.request("GET", f"/graphs/{path}", None, headers)

    def put(self, path, body, headers=None):
        return self.request("PUT", f"/graphs/{path}", body, headers)


@contextlib.contextmanager
def serving(folder, command=(*ARCHLINE, "serve", "--port", "0")):
    """`command` prints its address. It must log nothing while it serves."""
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=log) as server:
            try:
                address, _, port = server.stdout.readline().decode().rpartition(":")
                log.seek(0)
                assert address == "http://127.0.0.1", log.read().decode()
                yield Client(int(port))
            finally:
                server.terminate()
        log.seek(0)
        assert log.read().decode() == ""
