"""The compiled player of Frank's Zoo. `player` is the way in.

A small network proposes moves. Deals are then drawn that fit what every other seat has done, together with a
style for each seat, and the proposals race each other through playouts of those deals.
"""
