"""Rally: the whole class in one game, each child with hands from their own record."""
