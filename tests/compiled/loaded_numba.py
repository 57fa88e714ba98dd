"""Preloaded by the fork server, since Numba takes far longer to start than the probe takes to compile."""

import numba

numba.njit(lambda: 0)()
