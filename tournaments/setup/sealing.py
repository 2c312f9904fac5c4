"""Keeping the salts of the names that a finish seals."""

import secrets
from uuid import UUID

from tournaments.domain.name_seals import digest_of, people_in, units_in
from tournaments.domain.state import TournamentState
from tournaments.models import SealedName


def seal_names(state: TournamentState) -> dict[UUID, str]:
    """The digests, by person or unit. They replace those of an earlier finish."""
    SealedName.objects.filter(tournament=state.id).delete()
    sealed = SealedName.objects.bulk_create(
        SealedName(tournament=state.id, subject=subject, name=name, salt=secrets.token_hex(16))
        for subject, name in (people_in(state) | units_in(state)).items()
    )
    return {each.subject: digest_of(each.salt, each.name) for each in sealed}
