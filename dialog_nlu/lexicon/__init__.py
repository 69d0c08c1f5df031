"""The shipped, read-only knowledge: words, concepts, categories and vectors."""
