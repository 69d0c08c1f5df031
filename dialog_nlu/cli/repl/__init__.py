"""The chat: a session, its slash commands, and a screen for a terminal or for a pipe."""
