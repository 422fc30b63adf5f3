"""All that the server keeps, as narrow interfaces to one database.

A write is atomic, and on disk when it returns. Any failure is a `StorageError`.
"""

from playout_server.store.accounts import Accounts
from playout_server.store.database import Database
from playout_server.store.event_log import EventLog
from playout_server.store.history import History
from playout_server.store.ratings import RatingStore
from playout_server.store.reviews import ReviewStore
from playout_server.store.tournaments import TournamentStore


class Store:
    def __init__(self, database: Database, log: EventLog, server_id: str) -> None:
        self.log = log
        self.accounts = Accounts(database)
        self.history = History(database)
        self.ratings = RatingStore(database)
        self.reviews = ReviewStore(database)
        self.tournaments = TournamentStore(database)
        self.server_id = server_id
        """Tells this server's matches from others' on a broker. A backup keeps it."""
