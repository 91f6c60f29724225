"""Beat the Dealer: everyone works at once to get near one target, using every card they hold.

A hand starts with two cards and may grow to five. The nearest wins the round and deals next, and
the dealer wins ties. Most rounds won wins.
"""
