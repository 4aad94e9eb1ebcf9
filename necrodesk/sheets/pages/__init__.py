"""The pages that players read on their phones: what they say, and then their HTML."""
