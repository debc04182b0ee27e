"""Baraonda and Tables: who sits with whom, and who sits out, in every remaining round."""

from tournaments.formats.rotation.planning import plan_rounds
from tournaments.formats.rotation.seating import Seating, table_sizes

__all__ = ["Seating", "plan_rounds", "table_sizes"]
