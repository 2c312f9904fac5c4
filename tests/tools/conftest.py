from functools import cache

import pytest

from tests.services import missing
from tests.sources import fresh_source
from tests.tools.building import build
from tools.kit.__main__ import WHEEL_FOLDER


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    return fresh_source(tmp_path_factory.mktemp("source"))


@pytest.fixture(scope="session")
def kit_for(source):
    if not WHEEL_FOLDER.is_dir():
        missing("The kits' wheels", "python -m tools.kit all --download-only")

    @cache
    def kit(system):
        built = build(system, "--wheels", WHEEL_FOLDER, "--into", "安装 包", source=source)
        assert built.returncode == 0, built.stderr
        return source / built.stdout.strip()

    return kit
