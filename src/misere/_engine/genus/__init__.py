"""The superscript of a genus: the misère Grundy values of G, G + 2, G + 2 + 2, ..."""
