"""Finishing seals each name with a salted digest. Without its salt, a digest gives nothing away."""

import hashlib
from uuid import UUID

from tournaments.domain.state import TournamentState


def digest_of(salt: str, name: str) -> str:
    return hashlib.sha256(f"{salt}:{name}".encode()).hexdigest()


def people_in(state: TournamentState) -> dict[UUID, str]:
    """The names that its results show: not those who signed up and never played."""
    entered = {each.person: each.name for each in state.entrants.values()}
    return entered | {each.person: each.name for each in state.substitutes}


def units_in(state: TournamentState) -> dict[UUID, str]:
    return {each.unit: each.unit_name for each in state.entrants.values() if each.unit}
