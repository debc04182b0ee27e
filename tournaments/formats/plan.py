"""The first migration, which is released and cannot change, imports `Bracket` from here."""

from tournaments.formats.matches import Bracket

__all__ = ["Bracket"]
