"""Seasons, jokers and next week's or next year's tournament."""
