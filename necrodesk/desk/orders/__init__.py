"""Written orders: what each line means in this campaign, and carrying them out."""
