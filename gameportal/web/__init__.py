"""What every page needs from HTTP: limits, errors, downloads and slots."""
