"""The Battle tab."""
