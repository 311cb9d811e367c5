"""What every page needs from HTTP: limits, errors and downloads."""
