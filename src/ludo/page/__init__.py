"""Writes the static site: the page, Pyodide, and the Python that `device` needs."""
