"""Quad: each turn adds four cards to the table and turns up a target.

The player makes the target from as many table cards as they can, and wins those cards and the
target. The rest stay for the next player. Most cards won wins.
"""
