"""From a bot's folder to its definition."""
