"""Outside systems that a school may connect. Until it does, the site contacts no other host."""
