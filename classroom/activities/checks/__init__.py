"""Short checks of equal difficulty, which show growth apart from daily practice."""
