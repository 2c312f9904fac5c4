import socket
from contextlib import suppress
from http.client import HTTPConnection, HTTPResponse

from tests.deploy.servers import Answer


class Clients:
    """Visitors who send and read as much as a test tells them to."""

    def __init__(self, port, server=None, thread=None):
        self.port, self.server, self.thread, self.sockets = port, server, thread, []

    def connect(self, data=b""):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        self.sockets.append(connection)
        connection.sendall(data)
        return connection

    def begin(self, path, method="GET", body=b"", **headers):
        return self.connect(head(path, method, **headers) + body)

    def ask(self, path, method="GET", body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.sock = self.connect()
        connection.request(method, path, body, _named(headers))
        response = connection.getresponse()
        return Answer(response.status, response.read().decode("utf-8"), response.headers)

    def stop(self):
        self.server.should_exit = True
        self.thread.join(10)
        assert not self.thread.is_alive()

    def close(self):
        for connection in self.sockets:
            connection.close()
        if self.server:
            self.stop()


def head(path, method="GET", **headers):
    lines = [f"{name}: {value}" for name, value in _named(headers).items()]
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *lines, "", ""]).encode()


def response_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


def is_closed(connection):
    """After whatever it had still to read."""
    with suppress(ConnectionError):
        while connection.recv(2**20):
            pass
    return True


def _named(headers):
    return {name.replace("_", "-"): value for name, value in headers.items()}
