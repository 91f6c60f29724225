"""The files that a teacher can download, from a class's page or from the admin."""
