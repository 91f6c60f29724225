"""Who is here, what is assigned, and how it went."""

import games._moved  # noqa: F401 (it keeps old import paths working)
