"""Games in memory: the hub, followers, presence, bots' turns, timers and workers."""
