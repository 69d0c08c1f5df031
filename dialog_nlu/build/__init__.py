"""Compiling resources/ and public data into the shipped model."""
