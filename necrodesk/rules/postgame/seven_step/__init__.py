"""The seven-step post-battle sequence of the 2023 edition."""
