"""What the bundle's program runs."""

from necrodesk.__main__ import main

main()
