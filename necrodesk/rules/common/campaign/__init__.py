"""Dominion and Uprising, and what the Arbitrator does in any campaign."""
