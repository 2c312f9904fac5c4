"""A Windows laptop, as nearly as Wine can be one."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

from tests.services import Site, missing, wait_for

USER = "王 秘书"
# Windows 10 has this library and Wine 8 doesn't. Programs in Rust take random bytes from it.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Laptop:
    def __init__(self, folder):
        for program in ("wine", "wineserver", "ld"):
            if not shutil.which(program):
                missing("Wine", "apt install wine wine64 binutils")
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # Wine would offer to download the first two, and hand pages to this computer's browser.
            "WINEDLLOVERRIDES": "mscoree,mshtml,iexplore.exe,winebrowser.exe,winemenubuilder.exe=;"
            # The kit's own, since Wine's lacks functions that numpy calls.
            "ucrtbase=n,b",
            "PAIJU_LANG": "en",
        }
        self.home = folder / "wine" / "drive_c" / "users" / USER
        self.run("wineboot", "--init")
        library = folder / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            (exports := folder / "exports.def").write_text(RANDOM_BYTES)
            link = ["ld", "-m", "i386pep", "--dll", "--entry=0", "-o", library, exports]
            subprocess.run(link, check=True)

    def run(self, *command, typed=b"", cwd=None):
        window, printed = self._start(command, typed, cwd)
        window.wait(300)
        return printed()

    def double_click(self, script, *arguments, **more):
        return self.run("cmd", "/c", script.name, *arguments, cwd=script.parent, **more)

    @contextmanager
    def serving(self, script, *arguments):
        """At the end it gets Ctrl+C, and must stop by itself."""
        command = ["cmd", "/c", script.name, "--host", "127.0.0.1", *arguments]
        window, printed = self._start(command, b"", script.parent)
        wait_for(lambda: "Ctrl+C" in printed() or window.poll() is not None, "the kit", 600)
        assert window.poll() is None, printed()
        try:
            yield Site(printed())
        finally:
            print(printed())
        os.killpg(window.pid, signal.SIGINT)
        window.wait(60)
        wait_for(lambda: "python.exe" not in self.run("tasklist"), "Paiju to stop", 60)
        assert "Traceback" not in printed(), printed()

    def switch_off(self):
        """It ends the programs of this laptop alone."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment, timeout=60)

    def _start(self, command, typed, cwd):
        """Python under Wine takes pipes, but no files. Wine's services keep them open."""
        window = subprocess.Popen(
            ["wine", *command],
            env=self.environment,
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=0,
        )
        with window.stdin:
            window.stdin.write(typed)
        os.set_blocking(window.stdout.fileno(), False)
        so_far = bytearray()

        def printed():
            so_far.extend(window.stdout.read() or b"")
            return so_far.decode("utf-8", "replace")

        return window, printed
