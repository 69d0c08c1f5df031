"""Scripted dialogues. Every pytest run imports this package for its plugin, so it imports nothing itself."""
