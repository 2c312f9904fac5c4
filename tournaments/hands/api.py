from gameplay.hand_search.api import Hands, HandsFile
from gameplay.hand_search.selection import Scope
from tournaments.hands.queries import scope_of
from tournaments.routes import TournamentRoute


class _OfTournament(TournamentRoute):
    def scope(self) -> Scope:
        return scope_of(self.tournament())


class TournamentHands(_OfTournament, Hands):
    pass


class TournamentHandsFile(_OfTournament, HandsFile):
    pass
