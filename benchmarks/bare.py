"""One process of Paiju's server, with one more route: a bare DRF view that inserts one row."""

import sys
from importlib import import_module

from django.urls import path

from paiju.server.listening import listen
from paiju.wsgi import application


def _add_route() -> None:
    from rest_framework.request import Request
    from rest_framework.response import Response
    from rest_framework.views import APIView

    from ledger.models import Note

    class Bare(APIView):
        authentication_classes = permission_classes = ()

        def post(self, request: Request) -> Response:
            return Response({"id": Note.objects.create(text=str(request.data)).id}, 201)

    import_module("paiju.urls").urlpatterns.insert(0, path("bare/", Bare.as_view()))


if __name__ == "__main__":
    _add_route()
    # Only once Django is set up.
    running = import_module("paiju.server.running")
    running.prepare(application, listen("127.0.0.1", int(sys.argv[1]))).run_until_stopped()
