"""Installed outside the checkout, Paiju brings its templates, styles and translations."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.services import Installation, missing
from tests.sources import fresh_source

OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


def run(*command, cwd):
    subprocess.run(command, check=True, cwd=cwd, capture_output=True)


def from_a_wheel(source):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def from_git(source):
    git = shutil.which("git") or missing("git", "apt install git")
    run(git, "init", cwd=source)
    run(git, "add", ".", cwd=source)
    run(
        git,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.test",
        "commit",
        "-m.",
        cwd=source,
    )
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_a_wheel, from_git])
def test_the_demo_serves(tmp_path, package):
    source = fresh_source(tmp_path / "source")
    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths(vars={"base": home, "platbase": home})
    # It borrows the libraries of this environment, but not the checkout.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    scripts = Path(paths["scripts"])
    run(scripts / "python", "-m", "pip", "install", *OFFLINE, "-I", package(source), cwd=tmp_path)
    installation = Installation(tmp_path, [scripts / "paiju"], PYTHONPATH="")

    with installation.serve("--demo") as site:
        assert "泸州大贰规则" in site.get("/")
        assert "Rules of Luzhou Da" in site.get("/", **{"accept-language": "en"})
        assert "【本站约定】" in site.get("/rules/daer/")
        assert "--vermilion" in site.get("/static/frame/paiju.css")
        assert "htmx" in site.get("/static/django_htmx/htmx-2.min.js")
    assert "操作记录完好" in installation.run("verify", "--lang", "zh").stdout
