import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import to_builtins

from clubs.models import LONGEST_TITLE
from frame.phrases import Phrase
from gameplay.catalogue.option_fields import (
    option_fields,
    options_as_initial,
    options_chosen,
    style_fields,
)
from gameplay.matches.regulations import DEPTHS
from gameplay.online.regulations import USUAL_SECONDS
from gameplay.rules.protocol import Game
from gameplay.rules.registry import PLAYABLE
from ledger.forms import CommandForm
from scoring.standings import CRITERIA
from scoring.teams import TEAM_METHODS
from tournaments.domain.regulations import (
    CARRIES,
    MOST_STAGES,
    Regulations,
    Stage,
)
from tournaments.formats.registry import FORMATS
from tournaments.formats.regulations import regulations_from

_SECTIONS = {
    "matches": ("table_size", "hands", "minutes", "short_tables", "teammates_apart", "seeded"),
    "results": ("depth", "second_person", "appeal_minutes"),
    "teams": ("team_method", "team_best"),
    "entries": ("check_in", "sign_up", "cap"),
}
_ONLINE = ("online", "seconds")


def choices_of(names: Mapping[str, Phrase], blank: bool = False) -> list[tuple[str, str]]:
    return [("", "—")] * blank + [(key, name.say(gettext)) for key, name in names.items()]


def kind_select(boxes: Mapping[str, Iterable[str]]) -> forms.Select:
    """The page shows only the boxes that the chosen kind uses."""
    return forms.Select({"data-boxes": json.dumps(boxes)})


def _count(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=1)


class ScaleField(forms.CharField):
    """Points by place, such as 4/2/1/0."""

    def prepare_value(self, value: Any) -> Any:
        return "/".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        text = unicodedata.normalize("NFKC", super().clean(self.prepare_value(value)))
        parts = [part for part in re.split(r"[\s/,、;]+|(?<=\d)-", text) if part]
        if not all(re.fullmatch("[0-9]+", part) for part in parts):
            raise forms.ValidationError(_("Write whole numbers with a / between them."))
        return [int(part) for part in parts]


class TournamentForm(CommandForm):
    title = forms.CharField(label=_("Tournament name"), max_length=LONGEST_TITLE)
    public = forms.BooleanField(
        label=_("Publish it to visitors"),
        help_text=_(
            "It goes on the front page, and anyone can see its names, seats, results and ended "
            "hands. Making the poster or opening the sign-up publishes it too."
        ),
        required=False,
    )
    hands = _count(_("Hands in a match"), _("Leave it empty to play by the clock alone."))
    minutes = _count(_("Minutes in a match"), _("A hand in progress is finished."))
    short_tables = forms.BooleanField(
        label=_("Seat players at tables one short, rather than give byes"), required=False
    )
    teammates_apart = forms.BooleanField(label=_("Keep team-mates apart"), required=False)
    seeded = forms.BooleanField(
        label=_("Seed by the club's ratings"),
        help_text=_(
            "The strongest are kept apart in a first Swiss round, in groups and in a knockout. "
            "A fixed schedule is drawn by lot."
        ),
        required=False,
    )
    match_points = ScaleField(
        label=_("Match points by place"),
        help_text=_("Left empty: 4/2/1/0 at tables of four, 4/2/0 of three, 2/0 of two."),
        required=False,
        max_length=100,
    )
    team_best = _count(_("Members who count for a team"), _("Leave it empty to count them all."))
    check_in = forms.BooleanField(label=_("Draw only those who have checked in"), required=False)
    sign_up = forms.BooleanField(
        label=_("Open a public sign-up page, and publish the tournament"),
        help_text=_("Anyone can then see its names, seats and results."),
        required=False,
    )
    cap = _count(_("Most players"), _("Further sign-ups join a waiting list."))
    depth = forms.ChoiceField(
        label=_("What the tables record"),
        help_text=_("A table with a phone can fall back to less at any time."),
        choices=lambda: choices_of(DEPTHS),
    )
    second_person = forms.BooleanField(
        label=_("A second person confirms each result"),
        help_text=_("Whoever entered any of a result may not also confirm it."),
        required=False,
    )
    appeal_minutes = forms.IntegerField(
        label=_("Minutes to appeal"), help_text=_("From when the match is confirmed."), min_value=1
    )

    def __init__(self, *args: Any, game: Game, locked: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        self._online = _ONLINE if game.id in PLAYABLE else ()
        self.fields["table_size"] = self._seats(_("Players at a table"), required=True)
        self.fields["team_method"] = forms.ChoiceField(
            label=_("Teams are ranked by"), choices=choices_of(TEAM_METHODS)
        )
        self.fields.update(options := option_fields(game))
        self._options, self._styles = list(options), style_fields(game)
        self._criteria = [f"criterion{place}" for place in range(len(CRITERIA))]
        for place, name in enumerate(self._criteria):
            self.fields[name] = forms.ChoiceField(
                label=gettext("Criterion %(number)s") % {"number": place + 1},
                choices=choices_of(CRITERIA, blank=True),
                required=False,
            )
        for place in range(MOST_STAGES):
            self.fields.update({f"stage{place}_{k}": f for k, f in self._stage_fields().items()})
        for name in ("table_size", "match_points", *self._options, *self._criteria):
            self.fields[name].disabled = locked

    @staticmethod
    def initial_of(rules: Regulations) -> dict[str, Any]:
        return {
            **to_builtins(rules),
            **options_as_initial(rules.options),
            **{f"criterion{place}": name for place, name in enumerate(rules.criteria)},
            **{
                f"stage{place}_{key}": value
                for place, stage in enumerate(rules.stages)
                for key, value in to_builtins(stage).items()
            },
        }

    def sections(self) -> dict[str, list[forms.BoundField]]:
        named = {
            **_SECTIONS,
            "ranking": ("match_points", *self._criteria, *_SECTIONS["teams"]),
            "style": self._styles,
            "options": [name for name in self._options if name not in self._styles],
        }
        return {section: self._bound(names) for section, names in named.items()}

    def stages(self) -> list[list[forms.BoundField]]:
        """The first stage has no cut and carries nothing over."""
        return [
            self._bound(
                f"stage{place}_{key}"
                for key in Stage.__struct_fields__
                if (place or key not in ("players", "carry"))
                and (key not in _ONLINE or key in self._online)
            )
            for place in range(MOST_STAGES)
        ]

    def clean(self) -> None:
        """A box that the stage's format does not show is passed over, whatever it holds."""
        super().clean()
        # Its stored value may have come through the API, and stays unless it could cease to fit.
        changed = (name for name in self.changed_data if self.data.get(name))
        resized = any(name.endswith(("kind", "players", "table_size")) for name in changed)
        for place in range(MOST_STAGES):
            kind = FORMATS.get(self.cleaned_data.get(f"stage{place}_kind", ""))
            shown = (*kind.boxes, *self._online) if kind else ()
            for key in {*Stage.__struct_fields__} - {"kind", *shown}:
                self.errors.pop(name := f"stage{place}_{key}", None)
                self.cleaned_data[name] = None if resized else self.initial.get(name)

    def regulations(self) -> Regulations:
        data = self.cleaned_data
        stages = [
            {
                key: value
                for key in Stage.__struct_fields__
                if (value := data[f"stage{place}_{key}"])
            }
            for place in range(MOST_STAGES)
        ]
        return regulations_from(
            {
                **{name: data[name] for names in _SECTIONS.values() for name in names},
                "game": self.game.id,
                "options": options_chosen(self.game, data),
                "match_points": data["match_points"],
                "criteria": [data[name] for name in self._criteria if data[name]],
                "stages": [stage for stage in stages if "kind" in stage],
            }
        )

    def _bound(self, names: Iterable[str]) -> list[forms.BoundField]:
        return [self[name] for name in names]

    def _seats(self, label: Any, required: bool) -> forms.Field:
        sizes: list[tuple[Any, Any]] = [(seats, seats) for seats in self.game.seats]
        choices = sizes if required else [("", _("As in the other stages")), *sizes]
        return forms.TypedChoiceField(
            label=label, choices=choices, coerce=int, empty_value=None, required=required
        )

    def _stage_fields(self) -> dict[str, forms.Field]:
        return {
            "kind": forms.ChoiceField(
                label=_("Format"),
                choices=choices_of({key: kind.name for key, kind in FORMATS.items()}, blank=True),
                widget=kind_select({key: (*kind.boxes, *_ONLINE) for key, kind in FORMATS.items()}),
                required=False,
            ),
            "rounds": _count(_("Rounds in the stage")),
            "players": _count(_("Players who make the cut"), _("Leave it empty for no cut.")),
            "carry": forms.ChoiceField(
                label=_("Points from the stage before"), choices=choices_of(CARRIES), required=False
            ),
            "groups": _count(_("Number of groups")),
            "advance": forms.TypedChoiceField(
                label=_("Players who go on from a table"),
                choices=[(1, 1), (2, 2)],
                coerce=int,
                required=False,
            ),
            "table_size": self._seats(_("Players at a table"), required=False),
            "online": forms.BooleanField(
                label=_("Play this stage online"),
                help_text=_("Each plays on their own phone, and the server deals and judges."),
                required=False,
            ),
            "seconds": forms.IntegerField(
                label=_("Seconds for a decision"),
                help_text=_("After that, a bot plays for them until they come back."),
                widget=forms.NumberInput({"data-needs": "online"}),
                initial=USUAL_SECONDS,
                required=False,
                min_value=1,
            ),
        }
