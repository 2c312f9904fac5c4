"""Creating, changing and removing a leaderboard. None of this changes a result."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from clubs.access.permissions import May
from clubs.hooks import FreeText, texts_in
from clubs.models import LONGEST_TITLE
from clubs.queries import club_for
from frame.phrases import phrase
from frame.text_input import clean_line
from ledger.store import Answer, CommandContext, Ledger, execute
from scoring.leaderboards.models import Leaderboard

L = TypeVar("L", bound=Leaderboard)


@dataclass(frozen=True)
class Leaderboards(Generic[L]):
    """All the leaderboards of one kind."""

    model: type[L]
    ordering: tuple[str, ...]
    # For the settings that a new one may leave out.
    defaults: Mapping[str, Any]
    # Refuses bad settings, before they are saved.
    check: Callable[[L], None]

    @property
    def kind(self) -> str:
        return self.model.__name__.lower()

    def of(self, club: UUID) -> QuerySet[L]:
        return self.model._default_manager.filter(club=club).order_by(*self.ordering)

    def get(self, actor: str, id_: UUID, permission: May = May.SEE_CLUB) -> L:
        found = get_object_or_404(self.model, id=id_)
        club_for(actor, found.club, permission)
        return found

    def create(self, ctx: CommandContext, club: UUID, **settings: Any) -> Answer:
        club_for(ctx.actor, club, May.ORGANIZE)
        return self._save(ctx, ctx.stream_id(self.kind), club, settings)

    def amend(self, ctx: CommandContext, id_: UUID, **settings: Any) -> Answer:
        return self._save(ctx, id_, self.get(ctx.actor, id_, May.ORGANIZE).club, settings)

    def remove(self, actor: str, id_: UUID) -> None:
        self.get(actor, id_, May.ORGANIZE).delete()

    def names_in(self, club: UUID) -> Iterator[FreeText]:
        return texts_in(self.of(club), "name", phrase("The name of a season or series"))

    def _save(self, ctx: CommandContext, id_: UUID, club: UUID, given: dict[str, Any]) -> Answer:
        def decide(ledger: Ledger) -> Answer:
            row = self.of(club).filter(id=id_).first() or self.model(
                id=id_, club=club, **self.defaults
            )
            for name, value in given.items():
                setattr(row, name, value)
            self.check(row)
            row.name = clean_line(row.name, LONGEST_TITLE)
            row.save()
            return {"id": id_}

        return execute(ctx, id_, (self.kind, club, given), decide)
