from gameplay.hand_search.api import Hands, HandsFile
from gameplay.hand_search.selection import Scope
from ledger.feed.responses import cached_route
from tournaments.hands.queries import scope_of
from tournaments.hands.scopes import of_hands
from tournaments.routes import TournamentRoute


class _OfTournament(TournamentRoute):
    def scope(self) -> Scope:
        return scope_of(self.tournament())


class TournamentHands(_OfTournament, Hands):
    get = cached_route(of_hands)(Hands.get)


class TournamentHandsFile(_OfTournament, HandsFile):
    pass
