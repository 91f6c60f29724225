"""The Lessons tab, and what it prints: rules, guides, a score sheet and worksheets."""
