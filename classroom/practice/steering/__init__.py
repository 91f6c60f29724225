"""The teacher's hand on daily practice: changes for chosen children, and the week's focus."""
