"""Fighter cards on paper."""
