"""Defaults that the command line shows in its help, kept apart from the engine's imports."""

MOVE_LIMIT = 2_000  # of a game that is played unattended
OPENING = 2  # random moves before each pair of a match's games
