"""What each child knows, and what to deal next. Pages read it through `progress`."""
