"""Finding and proving misère quotients."""
