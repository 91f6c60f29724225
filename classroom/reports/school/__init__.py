"""What a school leader sees: use and growth by class and grade, and nothing of one child."""
