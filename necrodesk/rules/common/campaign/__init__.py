"""Cycles, Territories and resources, and what the Arbitrator does in any campaign."""
