"""Inferring the category of a noun from its form, its context and stored examples."""
