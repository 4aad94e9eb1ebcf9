"""The Post-cycle Sequence, which each gang takes by itself. The gang is the `Play`'s host."""
