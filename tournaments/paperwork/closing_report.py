"""The closing report 赛事总结: the facts, in a Word file for the organizer to finish."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from django.http import HttpResponse
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.rosters.downloads import attachment
from frame.numbers import decimal
from frame.phrases import Phrase
from gameplay.hand_search.queries import FoundHand
from tournaments.domain.state import TournamentState
from tournaments.formats.regulations import describe_stage
from tournaments.formats.stage_names import stage_name
from tournaments.models import Tournament
from tournaments.paperwork import queries, report_figures
from tournaments.paperwork.prizes import Award, Winner
from tournaments.paperwork.tags import labelled
from tournaments.paperwork.word_file import WordFile
from tournaments.queries import state_of
from tournaments.results.queries import days_of
from tournaments.team_officials.queries import officials_of


def download_report(tournament: Tournament) -> HttpResponse:
    state, title, kind = state_of(tournament), tournament.title.text, _("Closing report")
    club, particulars = Club.objects.get(id=tournament.club), queries.particulars_of(tournament)
    organizers = labelled(particulars["organizers"])
    file = WordFile(title, kind, get_language())
    if club.invented:
        file.paragraph(_("This is a sample. Its people and units are invented."))
    if not tournament.fingerprint:
        file.paragraph(_("This is a draft: the tournament is not finished, so results can change."))

    file.heading(_("1. The event"))
    _event(file, tournament, state, particulars["place"])
    for line in particulars["organizers"].splitlines():
        file.paragraph(line)
    file.heading(_("2. Who took part"))
    _field(file, tournament, state)
    file.heading(_("3. The winners"))
    _winners(file, [each for each in queries.all_awards_of(tournament, state) if each.winners])
    file.heading(_("4. Notable hands"))
    _hands(file, tournament, state)
    file.heading(_("5. Fouls and appeals"))
    _discipline(file, report_figures.discipline_in(tournament, state))
    file.heading(_("6. Checking the results"))
    _verification(file, tournament.fingerprint)
    file.heading(_("7. Lessons and next steps"))
    file.paragraph(_("(For the organizer to write: what went well, and what to do next time.)"))

    issuers = [name for _label, name in organizers] or [club.name]
    file.sign([*issuers, date_format(queries.day_of_awards(tournament))])
    return attachment(file.saved(), title, kind, "docx")


def _event(file: WordFile, tournament: Tournament, state: TournamentState, place: str) -> None:
    days, rules = days_of(tournament), state.regulations
    when = date_format(days.first or tournament.day)
    if days.last:
        when = _("%(first)s to %(last)s") % {"first": when, "last": date_format(days.last)}
    told = {"title": tournament.title.text, "when": when, "place": place}
    if place:
        file.paragraph(_("%(title)s was held at %(place)s, %(when)s.") % told)
    else:
        file.paragraph(_("%(title)s was held %(when)s.") % told)
    results = [result for each in state.rounds for result in each.results if result.scored_hands]
    figures = {
        "game": tournament.game.name.say(_),
        "rounds": len(state.rounds),
        "matches": len(results),
    }
    file.paragraph(
        _("The game was %(game)s. Rounds played: %(rounds)s. Matches: %(matches)s.") % figures
    )
    for number, stage in enumerate(rules.stages):
        told = {"stage": stage_name(rules, number).say(_), "format": describe_stage(stage).say(_)}
        file.paragraph(_("%(stage)s: %(format)s.") % told)


def _field(file: WordFile, tournament: Tournament, state: TournamentState) -> None:
    field = report_figures.field_of(tournament, state)
    players, men, women = len(field.players), field.sexes["male"], field.sexes["female"]
    if field.units:
        text = _("Players: %(players)s, from %(units)s units.")
    else:
        text = _("Players: %(players)s.")
    sentences = [text % {"players": players, "units": field.units}]
    if men or women:
        sentences.append(_("Men: %(men)s. Women: %(women)s.") % {"men": men, "women": women})
        if unknown := players - men - women:
            sentences.append(_("Sex not given: %(count)s.") % {"count": unknown})
    if field.substitutes:
        sentences.append(
            _("Substitutes who also played: %(count)s.") % {"count": field.substitutes}
        )
    if officials := len(officials_of(tournament)):
        sentences.append(_("Leaders and coaches: %(count)s.") % {"count": officials})
    file.paragraph(_joined(sentences))
    if field.has_ages:
        file.table(
            {_("Age band"): 2, _("Number of players"): 1, _("Share of the players"): 1},
            [
                (band.say(_), count, decimal(Fraction(100 * count, players), 1) + "%")
                for band, count in field.ages
            ],
        )


def _winners(file: WordFile, awards: Sequence[Award]) -> None:
    if not awards:
        file.paragraph(_("Nobody has won a prize yet."))
    for prize, winners in awards:
        file.heading(prize.name, 2)
        if prize.eligible == "teams":
            columns = {_("Rank"): 2, _("Unit"): 5, _("Members who count"): 7}
            file.table(columns, [(w.place, w.name, _(", ").join(w.members)) for w in winners])
        elif winners[0].place:
            columns = {_("Rank"): 2, _("Name"): 5, _("Unit"): 7}
            file.table(columns, [(w.place, w.label, w.unit) for w in winners])
        else:
            names = _(", ").join(map(_with_unit, winners))
            file.paragraph(_("Awarded to: %(names)s.") % {"names": names})


def _with_unit(winner: Winner) -> str:
    details = " ".join(filter(None, [winner.unit, winner.role]))
    told = {"name": winner.label, "details": details}
    return _("%(name)s (%(details)s)") % told if details else winner.label


def _hands(file: WordFile, tournament: Tournament, state: TournamentState) -> None:
    if not (hands := report_figures.notable_hands(tournament)):
        file.paragraph(_("No single hand with a winner is on record."))
        return
    labels = {each.person: each.label for each in state.entrants.values()}

    def row(each: FoundHand) -> list[object]:
        match, game = each.found.match, tournament.game
        where = {"round": match.round, "table": match.table, "hand": each.number}
        names = [labels.get(match.people[seat], each.found.names[seat]) for seat in each.winners]
        patterns = [game.patterns[code].say(_) for code in each.patterns if code in game.patterns]
        return [
            _("Round %(round)s, table %(table)s, hand %(hand)s") % where,
            _(", ").join(names),
            _(", ").join(patterns) or "—",
            each.value,
        ]

    file.paragraph(_("These were the most valuable hands of the event."))
    columns = {_("When played"): 6, _("Name"): 4, _("Kind of win"): 4, _("Hand's value"): 2}
    file.table(columns, [row(each) for each in hands])


def _discipline(file: WordFile, found: report_figures.Discipline) -> None:
    if found.fouls:
        file.paragraph(_("Fouls penalised: %(count)s (%(kinds)s).") % _counted(found.fouls))
    if found.penalties:
        file.paragraph(_("Other penalties: %(count)s (%(kinds)s).") % _counted(found.penalties))
    if not found.fouls and not found.penalties:
        file.paragraph(_("Nobody was penalised."))
    appeals = found.appeals
    figures = {"count": appeals.total(), "upheld": appeals[True], "rejected": appeals[False]}
    sentences = [_("Appeals: %(count)s. Upheld: %(upheld)s. Rejected: %(rejected)s.") % figures]
    if appeals[None]:
        sentences.append(_("Not yet ruled on: %(count)s.") % {"count": appeals[None]})
    file.paragraph(_joined(sentences) if appeals.total() else _("There was no appeal."))


def _verification(file: WordFile, fingerprint: str) -> None:
    if not fingerprint:
        file.paragraph(_("The verification code is made when the tournament is finished."))
        return
    file.paragraph(
        _(
            "The results are sealed, and anyone who has the tournament's archive can check them "
            "with “paiju verify”. Their verification code is:"
        )
    )
    half = len(fingerprint) // 2
    file.paragraph(f"{fingerprint[:half]}\n{fingerprint[half:]}", "Code")


def _counted(kinds: Sequence[tuple[Phrase, int]]) -> dict[str, object]:
    each = (_("%(kind)s × %(count)s") % {"kind": k.say(_), "count": n} for k, n in kinds)
    return {"count": sum(count for _kind, count in kinds), "kinds": _(", ").join(each)}


def _joined(sentences: Iterable[str]) -> str:
    """Chinese has no space between them."""
    return "".join(each + " " * each[-1].isascii() for each in sentences).strip()
