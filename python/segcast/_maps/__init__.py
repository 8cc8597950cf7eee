"""Readers of other programs' maps."""
