"""What every layer shares: records, errors, limits, numbers and files."""
