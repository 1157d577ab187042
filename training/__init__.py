"""Rebuilds the wording model. See README.md in this folder."""
