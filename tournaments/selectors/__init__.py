"""Reading: queries, and the shapes that pages and the API show."""
