"""Baraonda and Tables: who sits with whom, and who sits out, in every remaining round."""
