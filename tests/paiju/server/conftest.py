import threading
from contextlib import ExitStack

import pytest
from django.core.handlers.wsgi import WSGIHandler

from paiju.server.listening import listen
from paiju.server.running import Server
from tests.paiju.server import site as pages
from tests.paiju.server.clients import Clients
from tests.services import wait_for


@pytest.fixture
def serve(settings, django_db_blocker):
    """The real server in this process, with a few made-up pages in front of Paiju's."""
    settings.ROOT_URLCONF, settings.MIDDLEWARE = pages.__name__, []
    pages.reset()
    with django_db_blocker.unblock(), ExitStack() as stack:

        def start(most_connections=100):
            listener = listen("127.0.0.1", 0)
            server = Server(WSGIHandler(), listener, most_connections)
            thread = threading.Thread(target=server.run_until_stopped, daemon=True)
            clients = Clients(listener.getsockname()[1], server, thread)
            thread.start()
            wait_for(lambda: server.started, "the server")
            stack.callback(clients.close)
            stack.callback(pages.release.set)
            return clients

        yield start


@pytest.fixture
def site(serve):
    return serve()
