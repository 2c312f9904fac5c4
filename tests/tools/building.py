import subprocess
import sys

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def build(*arguments, source):
    command = [sys.executable, "-m", "tools.kit", *arguments, "--python", PYTHON, "--offline"]
    return subprocess.run(command, cwd=source, capture_output=True, encoding="utf-8")
