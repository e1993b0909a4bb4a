"""The arithmetic of exact odds: integer weights, and the price of working them out."""
