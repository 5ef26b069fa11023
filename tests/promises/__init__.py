"""Seeded property tests of what the app promises for any table."""
