"""Making a club from its export. The whole file is checked before anything is stored."""
