"""The web page, its catalogues, and writing it out as a static site."""
