"""Routes, their bodies, the guards and limits in front of them, and the page's files."""
