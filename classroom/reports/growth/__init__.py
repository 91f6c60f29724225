"""What daily practice shows: a class's week, groups to pull, and one child's graphs."""
