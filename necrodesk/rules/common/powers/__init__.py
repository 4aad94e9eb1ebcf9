"""What the editions share about Wyrd Powers in a battle."""
