"""The rules, as plain Python: no Django, clock, database or global randomness."""
