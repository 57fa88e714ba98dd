"""What stands in for the server in the static site. It runs in the browser, under Pyodide."""
