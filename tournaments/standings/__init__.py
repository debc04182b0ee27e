"""Standings, qualifiers, seasons and ratings as pure functions. Nothing here loads Django."""
