"""What juror runs in the sandbox for unit tests in Python."""
