"""Comparing, sorting and shortening people's names. No Django."""
