"""All that the server keeps, as narrow interfaces to one database.

A write is atomic, and on disk when it returns. Any failure is a `StorageError`.
"""

from playout_server.store.accounts import Accounts
from playout_server.store.codes import Codes
from playout_server.store.contests import ContestStore
from playout_server.store.database import Database
from playout_server.store.event_log import EventLog
from playout_server.store.history import History
from playout_server.store.presence import PresenceStore
from playout_server.store.pruning import Pruning
from playout_server.store.ratings import RatingStore
from playout_server.store.reviews import ReviewStore
from playout_server.store.revisions import Revisions
from playout_server.store.settings import ActStore, SettingStore
from playout_server.store.tournaments import TournamentStore


class Store:
    def __init__(
        self,
        database: Database,
        log: EventLog,
        server_id: str,
        presence: PresenceStore | None = None,
    ) -> None:
        self.database = database
        self.log = log
        self.acts = ActStore(database)
        self.codes = Codes(database)
        self.contests = ContestStore(database)
        self.pruning = Pruning(database)
        self.revisions = Revisions(database)
        self.settings = SettingStore(database)
        self.accounts = Accounts(database)
        self.history = History(database)
        self.ratings = RatingStore(database)
        self.reviews = ReviewStore(database)
        self.tournaments = TournamentStore(database)
        self.server_id = server_id
        """Tells this server's matches from others' on a broker. A backup keeps it."""
        self.presence = presence
        """None where no other server can use the database."""
