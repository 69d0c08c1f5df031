"""Bots: their files, patterns, states, forms and replies."""
