"""The link with which a family reads their own child's report."""
