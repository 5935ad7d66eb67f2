"""What agents get from a position: observations, resampled copies and an estimate of the result."""
