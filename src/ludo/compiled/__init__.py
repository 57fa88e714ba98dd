"""The rules, compiled. Importing this package or `policies` loads no Numba."""
