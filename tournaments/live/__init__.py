"""Pages that keep themselves up to date, at the cost of what has changed."""
