"""Turning tokens into words: compounds, names and words that the tokeniser does not know."""
