"""Installs Paiju from this kit, the first time, and runs it. The kit's scripts call this.

It runs before Paiju's translations exist, so it says everything in both languages.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

WHEELS = Path(__file__).resolve().parent / "wheels"
# In the home folder, so that the stick that holds the kit can be pulled out.
PROGRAMS = Path.home() / "paiju-program"
COMMANDS = {"start": ["serve", "--host", "0.0.0.0", "--open"], "recover": ["recover"]}


def installed() -> Path:
    paiju, pip = only_wheel("paiju"), only_wheel("pip")
    # Another kit, or another Python, gets a folder of its own.
    mark = hashlib.sha256(paiju.read_bytes())
    mark.update(repr(sorted(wheel.name for wheel in WHEELS.glob("[!.]*.whl"))).encode())
    mark.update(f"{sys.version_info[:2]} {sysconfig.get_platform()}".encode())
    folder = PROGRAMS / f"{paiju.name.split('-')[1]}-{mark.hexdigest()[:8]}"
    if folder.is_dir():
        return folder
    print("正在安装，请稍候……\nInstalling. This takes a minute…", flush=True)
    draft = folder.with_name(f"{folder.name}-{os.getpid()}")
    install: list[str | Path] = [
        *(sys.executable, "-I", pip / "pip", "install", "--quiet", "--no-index", "--no-compile"),
        *("--disable-pip-version-check", "--no-cache-dir", "--root-user-action=ignore"),
        *("--no-warn-conflicts", "--find-links", WHEELS, "--target", draft, paiju),
    ]
    # This computer's own settings for pip may name an index, or other versions.
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    if subprocess.run(install, env={**plain, "PIP_CONFIG_FILE": os.devnull}).returncode:
        shutil.rmtree(draft, ignore_errors=True)
        sys.exit(
            "安装失败。请查看 README.txt 里对电脑的要求，并确认磁盘未满。\n"
            "Installing failed. See README.txt for what it needs, and check the disk for room."
        )
    draft.rename(folder)
    return folder


def only_wheel(name: str) -> Path:
    return next(WHEELS.glob(f"{name}-*.whl"), None) or sys.exit(
        "安装包不完整，请重新复制整个文件夹。\nThe kit is incomplete. Copy the whole folder again."
    )


def main(action: str, *more: str) -> int:
    # Without -I and -S, whatever else this Python has installed could get in the way.
    code = "import sys; sys.path.insert(0, sys.argv.pop(1)); import paiju.__main__"
    command = [sys.executable, "-I", "-S", "-c", code, str(installed()), *COMMANDS[action], *more]
    if action == "recover":
        print("按回车键为管理员生成新密码；不需要就关闭此窗口。")
        input("Press Enter to give the administrator a new password, or close this window. ")
    if os.name != "nt":
        os.execv(sys.executable, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    # A Windows terminal that is redirected, or an ASCII one, can't write Chinese.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(main(*sys.argv[1:]))
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)
