"""Several processes on one socket. One that dies is replaced."""

import logging
import multiprocessing
import signal
import socket
import time
from importlib import import_module
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

logger = logging.getLogger(__name__)

_STOP_SECONDS = 20


def supervise(listener: socket.socket, count: int) -> None:
    """Until Ctrl+C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    processes: list[BaseProcess] = []
    try:
        while True:
            while len(processes) < count:
                processes.append(_start(listener))
            wait([process.sentinel for process in processes])
            # Or one that can't start would be tried without a pause.
            time.sleep(1)
            for ended in [process for process in processes if not process.is_alive()]:
                logger.warning("Web process %s ended with status %s", ended.pid, ended.exitcode)
                processes.remove(ended)
    except KeyboardInterrupt:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    finally:
        listener.close()
        _stop(processes)


def _start(listener: socket.socket) -> BaseProcess:
    # Neither a process's threads nor its database connections survive a fork.
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=[listener])
    process.start()
    return process


def _serve(listener: socket.socket) -> None:
    # Importing it sets Django up and starts the background threads, which the supervisor lacks.
    django = import_module("paiju.wsgi").application
    import_module("paiju.server.running").prepare(django, listener).run_until_stopped()


def _stop(processes: list[BaseProcess]) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
