"""Playing a game. Nothing in here knows about classes."""
