"""Firefights: a house rule for short-ranged shooting in Warhammer 40,000, 5th edition."""
