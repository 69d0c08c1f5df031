"""The user's data: conversations, taught words and stored examples."""
