"""The Pre-battle tab."""
