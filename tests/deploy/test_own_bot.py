"""The bot in docs/api.md, run as it is printed."""

import re
import secrets
import sys
from contextlib import ExitStack

from tests.deploy.seats import SETTINGS, unopened_links
from tests.deploy.servers import Deployment
from tests.services import ROOT, running


def test_two_copies_play_a_match_to_its_end(tmp_path, migrated_database):
    section = (ROOT / "docs/api.md").read_text("utf-8").partition("## Taking a seat")[2]
    bot = tmp_path / "bot.py"
    bot.write_text(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], "utf-8")
    server = Deployment(tmp_path, **SETTINGS).with_database(migrated_database)
    paths = server.fill(unopened_links)

    with server.web("serve"), ExitStack() as kept:
        bots = []
        for number, path in enumerate(paths):
            link = f"http://127.0.0.1:{server.port}{path}"
            # With no package but the standard library's.
            command = [sys.executable, "-S", "-E", bot, link, secrets.token_hex(16)]
            log, direct = tmp_path / f"{number}.log", server.environment | {"no_proxy": "*"}
            bots.append(kept.enter_context(running(command, log, env=direct)))
        assert [each.wait(180) for each in bots] == [0, 0], server.log("0") + server.log("1")

    assert server.log("0") == server.log("1")
    assert re.fullmatch(r"Totals: \[-?\d+, -?\d+, -?\d+\]\n", server.log("0"))
    server.assert_sound()
