"""The parts of a battle that editions share."""
