"""Word senses by per-word decision lists."""
