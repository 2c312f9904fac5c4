"""Installs Paiju from this kit, the first time, and runs it. The kit's scripts call this.

It runs before Paiju's translations exist, so it says everything in both languages.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

KIT = Path(__file__).resolve().parent
WHEELS = KIT / "wheels"
# Only the Windows kit has one.
OWN_PYTHON = KIT / "python"
# In the home folder, so that the stick that holds the kit can be pulled out.
PROGRAMS = Path.home() / "paiju-program"
PYTHONS = "@PYTHONS@"
COMMANDS = {"start": ["serve", "--host", "0.0.0.0", "--open"], "recover": ["recover"]}


def installed_python() -> Path:
    """Named by its contents alone, so that the firewall's permission outlasts a new Paiju."""
    if not OWN_PYTHON.is_dir():
        return Path(sys.executable)
    mark = hashlib.sha256((OWN_PYTHON / "licences" / "CONTENTS.txt").read_bytes())
    folder = PROGRAMS / f"python-{mark.hexdigest()[:8]}"
    install(folder, "Python", lambda draft: shutil.copytree(OWN_PYTHON, draft))
    return folder / "python.exe"


def installed_libraries() -> Path:
    paiju = only_wheel("paiju")
    # Another kit, or another Python, gets a folder of its own.
    mark = hashlib.sha256(paiju.read_bytes())
    mark.update(repr(sorted(wheel.name for wheel in WHEELS.glob("[!.]*.whl"))).encode())
    mark.update(f"{sys.version_info[:2]} {sysconfig.get_platform()}".encode())
    folder = PROGRAMS / f"{paiju.name.split('-')[1]}-{mark.hexdigest()[:8]}"
    install(folder, "Paiju", unpack_wheels)
    return folder


def install(folder: Path, name: str, fill: Callable[[Path], object]) -> None:
    """Whole or not at all, even if the window is closed or the script is started twice."""
    if folder.is_dir():
        return
    print(f"正在安装 {name}，请稍候……\nInstalling {name}. This may take a minute…", flush=True)
    draft = folder.with_name(f"{folder.name}-{os.getpid()}")
    try:
        shutil.rmtree(draft, ignore_errors=True)
        fill(draft)
        draft.rename(folder)
    except (OSError, subprocess.CalledProcessError) as error:
        if not folder.is_dir():
            sys.exit(why_not(error))
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def unpack_wheels(folder: Path) -> None:
    command: list[str | Path] = [
        *(sys.executable, "-I", "-B", only_wheel("pip") / "pip", "install", "--quiet"),
        *("--no-index", "--no-compile", "--disable-pip-version-check", "--no-cache-dir"),
        *("--root-user-action=ignore", "--no-warn-conflicts", "--no-warn-script-location"),
        *("--find-links", WHEELS, "--target", folder, only_wheel("paiju")),
    ]
    # This computer's own settings for pip may name an index, or other versions.
    settings = {**environment_without("PIP_"), "PIP_CONFIG_FILE": os.devnull}
    subprocess.run(command, env=settings, check=True)


def why_not(error: Exception) -> str:
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    if isinstance(error, subprocess.CalledProcessError) and version not in PYTHONS.split():
        return (
            f"本安装包不适用于 Python {version}。请安装以下任一版本：{PYTHONS}。\n"
            f"This kit does not fit Python {version}. Install one of these: {PYTHONS}."
        )
    return (
        f"{error if isinstance(error, OSError) else ''}\n"
        "安装失败。请查看 README.txt 里对电脑的要求，并确认磁盘未满。\n"
        "Installing failed. See README.txt for what it needs, and check the disk for room."
    )


def only_wheel(name: str) -> Path:
    return next(WHEELS.glob(f"{name}-*.whl"), None) or sys.exit(
        "安装包不完整，请重新复制整个文件夹。\nThe kit is incomplete. Copy the whole folder again."
    )


def environment_without(prefix: str) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(prefix)}


def main(action: str, *more: str) -> int:
    python = installed_python()
    # By the environment, so that the processes that Paiju starts find the libraries too.
    settings = {**environment_without("PYTHON"), "PYTHONPATH": str(installed_libraries())}
    # Without -S, whatever else this Python has installed could get in the way.
    command = [str(python), "-P", "-S", "-m", "paiju", *COMMANDS[action], *more]
    if action == "recover":
        print("按回车键为管理员生成新密码；不需要就关闭此窗口。")
        input("Press Enter to give the administrator a new password, or close this window. ")
    if os.name != "nt":
        os.execve(python, command, settings)
    # Ctrl+C reaches Paiju too, which must be left to stop in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command, env=settings).returncode


if __name__ == "__main__":
    # A Windows terminal that is redirected, or an ASCII one, can't write Chinese.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(main(*sys.argv[1:]))
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)
