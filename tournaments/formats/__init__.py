"""Tournament formats as pure functions. Nothing here loads Django."""
