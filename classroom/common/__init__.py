"""Plumbing that has no subject of its own."""
