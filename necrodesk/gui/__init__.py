"""The window, and printing. The only package that imports Qt."""
