"""Normalising, tokenising and reading what users type and save."""
