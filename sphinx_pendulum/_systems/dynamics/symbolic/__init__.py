"""All that imports SymPy. Its results are text, which the cache keeps."""
