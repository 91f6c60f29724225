"""The whole site in one file: a zip of a manifest, the key and a SQLite database.

A PostgreSQL site is copied into and out of SQLite, so any backup restores on either.
"""
