"""How long this computer has been on, sleep included. Setting its clock does not change that."""

import sys
import time
from functools import cache

if sys.platform == "win32":
    import ctypes
    import socket
    import winreg
    from ctypes import wintypes

    _VOLATILE = 1

    def seconds() -> float:
        return time.monotonic()

    @cache
    def boot_id() -> str:
        """The time at which a volatile key was made: Windows forgets such a key when it stops."""
        key = wintypes.HKEY()
        root, name = wintypes.HKEY(winreg.HKEY_CURRENT_USER), r"Software\Paiju boot"
        if error := ctypes.windll.advapi32.RegCreateKeyExW(
            root, name, 0, None, _VOLATILE, winreg.KEY_READ, None, ctypes.byref(key), None
        ):
            raise ctypes.WinError(error)
        return f"{socket.gethostname()} {winreg.QueryInfoKey(key.value or 0)[2]}"

elif sys.platform == "darwin":
    import subprocess

    def seconds() -> float:
        # time.monotonic() stands still while a Mac sleeps.
        return time.clock_gettime(time.CLOCK_MONOTONIC)

    @cache
    def boot_id() -> str:
        command = ["/usr/sbin/sysctl", "-n", "kern.bootsessionuuid"]
        return subprocess.check_output(command, text=True).strip()

else:
    from pathlib import Path

    def seconds() -> float:
        return time.clock_gettime(time.CLOCK_BOOTTIME)

    @cache
    def boot_id() -> str:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
