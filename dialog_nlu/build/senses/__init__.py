"""Training the shipped decision lists."""
