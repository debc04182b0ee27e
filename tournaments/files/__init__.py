"""File formats. Nothing here knows the models."""
