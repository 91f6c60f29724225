"""Bringing class lists in: reading one, and then a plan that is previewed and applied."""
