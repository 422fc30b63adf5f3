"""What makes one site of several servers. The database is the only arbiter among them.

Every server follows every unfinished match, and judges any command against its own copy. The
broker only makes news travel sooner, and carries what is never stored.
"""
