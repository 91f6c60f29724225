"""Number talks: one deal on every screen, and then the ways that the class found."""
