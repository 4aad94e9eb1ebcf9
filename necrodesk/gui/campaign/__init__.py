"""The Campaign tab."""
