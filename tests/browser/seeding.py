"""Filling an installation with the factories, before its server starts."""

import json
import subprocess
import sys

_SCRIPT = """
import django.core.management, importlib, json, sys
django.setup()
django.core.management.call_command("migrate", verbosity=0)
print(json.dumps(getattr(importlib.import_module(sys.argv[1]), sys.argv[2])()))
"""


def seed(installation, fill):
    """Run `fill` on the installation's own database, and give what it returns."""
    own = {"PAIJU_DATA": str(installation.data), "DJANGO_SETTINGS_MODULE": "paiju.settings"}
    command = [sys.executable, "-c", _SCRIPT, fill.__module__, fill.__name__]
    return json.loads(subprocess.check_output(command, env=installation.environment | own))
