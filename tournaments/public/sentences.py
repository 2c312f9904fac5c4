"""A tournament's regulations, in sentences for somebody who has never entered one."""

from collections.abc import Iterator

from frame.phrases import Phrase, phrase
from gameplay.rules.registry import game_named
from scoring.standings import CRITERIA
from scoring.teams import TEAM_METHODS
from tournaments.domain.regulations import CARRIES, GRACE_MINUTES, Regulations, Stage
from tournaments.formats.registry import format_class
from tournaments.formats.regulations import details_of


def regulations_in_sentences(rules: Regulations, has_teams: bool) -> Iterator[Phrase]:
    yield phrase(
        "The game is %(game)s, with %(count)s players at a table.",
        game=game_named(rules.game).name,
        count=rules.table_size,
    )
    yield _length_of_a_match(rules)
    yield phrase("The format is: %(format)s.", format=_format(rules.stages[0]))
    yield from map(_later_stage, rules.stages[1:])
    yield phrase(
        "From first to last at a table, the players earn %(points)s match points. "
        "Those who tie share them.",
        points=rules.match_points,
    )
    first, *others = (CRITERIA[name] for name in rules.criteria)
    if others:
        yield phrase(
            "Players are ranked by: %(first)s. A tie goes, in turn, by: %(others)s.",
            first=first,
            others=others,
        )
    else:
        yield phrase("Players are ranked by: %(first)s.", first=first)
    if has_teams:
        yield phrase("Teams are ranked by: %(method)s.", method=TEAM_METHODS[rules.team_method])
    if has_teams and rules.team_best:
        yield phrase("Each team's best %(count)s players count.", count=rules.team_best)
    if rules.cap:
        yield phrase("There are places for %(count)s players.", count=rules.cap)
    if rules.has_online_stage:
        yield phrase(
            "Online, you play on your own phone, by a private link from the organizer. Be at your "
            "table within %(count)s minutes of each round being published: lateness costs points, "
            "and absence is a forfeit.",
            count=GRACE_MINUTES,
        )
    if rules.check_in and not rules.stages[0].online:
        yield phrase("Check in when you arrive, or you will not be given a seat.")
    elif rules.check_in:
        yield phrase("Check in on your link's page, or you will not be given a seat.")
    yield phrase("An appeal must be made within %(count)s minutes.", count=rules.appeal_minutes)


def _length_of_a_match(rules: Regulations) -> Phrase:
    if rules.hands and rules.minutes:
        return phrase(
            "A match is %(hands)s hands or %(minutes)s minutes, whichever ends first.",
            hands=rules.hands,
            minutes=rules.minutes,
        )
    if rules.hands:
        return phrase("A match is %(hands)s hands.", hands=rules.hands)
    return phrase("A match lasts %(minutes)s minutes.", minutes=rules.minutes)


def _later_stage(stage: Stage) -> Phrase:
    told = {"format": _format(stage), "carry": CARRIES[stage.carry]}
    if stage.players:
        return phrase(
            "The best %(count)s then go on to: %(format)s. %(carry)s.", count=stage.players, **told
        )
    return phrase("Everybody then goes on to: %(format)s. %(carry)s.", **told)


def _format(stage: Stage) -> Phrase:
    kind = format_class(stage)
    if details := details_of(stage):
        return phrase("%(name)s (%(details)s)", name=kind.name, details=details)
    return kind.name
