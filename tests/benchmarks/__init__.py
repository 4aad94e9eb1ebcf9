"""The speed budgets, measured by `tasks.py bench`. Nothing here is a test."""
