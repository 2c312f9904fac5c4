import json
import os
import subprocess
import sys

import pytest

from paiju.config.paths import ROOT
from tests.sheets.forms import CASES, EXPECTED, FILES

# Fails if the command has imported Django.
COMMAND = (
    "import sys; from paiju.cli.main import main; status = main();"
    "assert 'django' not in sys.modules; sys.exit(status)"
)


@pytest.mark.parametrize("name", FILES)
def test_the_cases_without_django_under_any_name_and_locale(name, tmp_path):
    file = tmp_path / "报名表.xls"
    file.write_bytes((CASES / name).read_bytes())
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, "roster", file, "--json"],
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"LC_ALL": "C"},
        check=True,
    )
    assert json.loads(done.stdout) == {"people": EXPECTED, "problems": []}


def test_problems_name_their_rows(paiju):
    done = paiju("roster", "-", "--json", stdin="姓名,电话\n\n,13800000001\n张伟,")
    assert done.status == 0
    assert json.loads(done.out) == {
        "people": [{"name": "张伟", "unit": None, "plays": True, "phone": None}],
        "problems": [{"row": 3, "message": "This row has no name."}],
    }


def test_for_a_person_to_read(paiju):
    lines = paiju("roster", CASES / "merged-cells.xlsx").out.splitlines()
    assert lines[0] == "Row 3  曾国华  合江县老年体协  13800000001  does not play"
    assert lines[5:] == ["People: 5. Players: 4.", "Row 10  Passed over: 注：请于开赛前三日交回。"]


def test_a_damaged_workbook_is_refused_with_advice(paiju):
    done = paiju("roster", "-", "--json", stdin=b"\xd0\xcf\x11\xe0" + bytes(600))
    assert (done.status, done.out) == (1, "")
    assert "save it again as an .xlsx" in done.err
