"""Scoring categories and senses against a gold file."""
