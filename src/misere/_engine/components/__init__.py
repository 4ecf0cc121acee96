"""Search over any components, which are numbered and listed only as play meets them."""
