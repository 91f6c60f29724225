"""Who is here, what is assigned, and how it went."""
