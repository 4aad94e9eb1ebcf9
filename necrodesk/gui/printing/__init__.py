"""Cards and sheets on paper. Every length in this package is in tenths of a millimetre."""
