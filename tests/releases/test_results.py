"""The first release's ratings, dates and prizes after an upgrade."""

import json

from django.utils import timezone

from clubs.models import Profile
from ledger import jobs, maintenance
from ledger.progress import quietly
from scoring.ratings.models import PlayerResult
from tests.paiju.administering import sql
from tests.releases.make import RELEASES, unpack
from tournaments.models import Tournament
from tournaments.paperwork.queries import awards_of
from tournaments.queries import state_of

FINISHED = "SELECT stream FROM tournaments_tournament WHERE fingerprint != ''"
WOMEN = {"name": "Women", "count": 1, "share": None, "eligible": "female"}
WOMEN |= {"min_age": None, "max_age": None}


def after_the_upgrade():
    """Runs in the installation. The woman's details are then changed, and all is rebuilt."""

    def found():
        finished = Tournament.objects.exclude(fingerprint="").get()
        results = PlayerResult.objects.filter(tournament=finished.stream)
        (award,) = awards_of(finished, state_of(finished))
        days = {str(timezone.localdate(each.played_at)) for each in results}
        return [PlayerResult.objects.count(), [*days], [each.entry for each in award.winners]]

    jobs.catch_up()
    migrated = found()
    Profile.objects.update(sex="")
    maintenance.rebuild(quietly)
    return [migrated, found()]


def test_ratings_take_the_events_date_and_its_prizes_are_sealed(installation):
    unpack(RELEASES / "0.1.0", installation)
    ((results,),) = sql(
        installation,
        f"""INSERT INTO paperwork_particulars
            (tournament, organizers, first_day, place, referees, schedule, notices, prizes)
            VALUES (({FINISHED}), '', '2024-10-01', '', '', '', '',
            '{json.dumps([WOMEN])}')""",
        f"""UPDATE clubs_profile SET sex = 'female' WHERE person_id =
            (SELECT person_id FROM tournaments_entry WHERE number = 5 AND stream = ({FINISHED}))""",
        "SELECT COUNT(*) FROM ratings_outing",
    )

    assert installation.fill(after_the_upgrade) == [[results, ["2024-10-01"], [5]]] * 2
