import os

import pytest

from tests.deploy.servers import Deployment

collect_ignore_glob = ["test_*.py"] if os.name == "nt" else []


@pytest.fixture(params=["sqlite", "postgresql"])
def deployment(request, tmp_path):
    if request.param == "sqlite":
        return Deployment(tmp_path)
    return Deployment(tmp_path, DATABASE_URL=request.getfixturevalue("postgres").new_database())
