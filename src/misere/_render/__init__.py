"""Records as text and pictures. Nothing here prints or solves."""
