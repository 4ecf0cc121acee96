"""The HTTP routes. Each checks the shape of a request, and hands it to a worker."""
