"""Daily practice as a child does it, and the form that turns it on."""
