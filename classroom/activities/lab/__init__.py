"""The 38 Lab: a lesson in four stages, in which a class finds out how to win at 38."""
