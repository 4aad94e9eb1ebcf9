"""The rules that every edition and system shares. It names none of them."""
