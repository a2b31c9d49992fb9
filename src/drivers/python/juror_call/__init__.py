"""The parts of the driver that calls a program's functions."""
