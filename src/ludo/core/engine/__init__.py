"""The rules as functions over integers, which run both plain and compiled."""
