"""What an entrant sees through their secret link."""
