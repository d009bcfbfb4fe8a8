"""Calling a player's webhook: where the server may connect, and the call itself."""
