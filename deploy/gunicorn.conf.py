"""gunicorn --config deploy/gunicorn.conf.py"""

import os

from paiju.config import logs

wsgi_app = "paiju.wsgi:application"
bind = os.environ.get("PAIJU_BIND", "127.0.0.1:8000")
workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "gthread"
threads = 8
# Longer than the proxy keeps a connection, so that it never sends on one that is closing.
keepalive = 130
graceful_timeout = 20
# Each process starts its own job thread and connection pool, and neither survives a fork.
preload_app = False
control_socket_disable = True
logconfig_dict = logs.config(structured=os.environ.get("PAIJU_PROXIES", "0") != "0")
