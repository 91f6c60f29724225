"""A class playing together: the lobby, seating, the live board and the projector."""
