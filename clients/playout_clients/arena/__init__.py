"""Bots against bots: the schedule, the umpire, and what the results prove."""
