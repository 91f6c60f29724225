"""Who is here, what is assigned, and how it went."""

__version__ = "2.0.0"
