"""What a child comes back for: their map, their stars, and the things that stars earn."""
