"""Every request that the service answers, declared once for the server and the device alike.

A route's path follows /api/. One that does not begin with internal/ is public, and its handler's docstring is
its OpenAPI description.
"""
