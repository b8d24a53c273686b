"""Small things that every package uses: times, pages of lists, rate limits, stored values."""
