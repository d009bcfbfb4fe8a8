"""Where each group of inputs has its first block of weights, and what each head and network is for."""

SITUATION, CARD, HOLDING, DISCARD, HAND, AUCTION, BLOCKS = 1, 19, 31, 35, 42, 50, 61
PLAYING, DISCARDING, CALLING = 0, 1, 2
"""Calling has a head for each kind of call."""
EXPERT, PLAIN = 0, 1
