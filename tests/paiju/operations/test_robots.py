import re
from fnmatch import fnmatchcase
from uuid import uuid4

import pytest
from django.urls import resolve


@pytest.mark.parametrize(
    ("path", "is_barred"),
    [
        ("/", False),
        ("/rules/daer/", False),
        ("/tournaments/ID/leaderboard/", False),
        ("/api/v1/tournaments/ID/leaderboard/", True),
        ("/t/secret/", True),
        ("/v/secret/", True),
        ("/join/secret/", True),
        ("/matches/ID/replay/1/2/", True),
        ("/matches/ID/record/", True),
        ("/tournaments/ID/archive/download/", True),
        ("/seasons/ID/points.xlsx", True),
    ],
)
def test_crawlers_are_kept_to_public_pages(stranger, path, is_barred):
    path = path.replace("ID", str(uuid4()))
    answer = stranger.get("/robots.txt")
    barred = re.findall(r"^Disallow: (.+)$", answer.text, re.MULTILINE)

    assert (answer["Content-Type"], bool(resolve(path))) == ("text/plain", True)
    assert any(fnmatchcase(path, f"{start}*") for start in barred) == is_barred
