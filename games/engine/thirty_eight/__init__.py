"""38: two players each commit one of two private cards, and the round scores the difference.

After ten rounds the total is over 38, under it or exactly on it. Rivals take a side each, and
partners share one.
"""
