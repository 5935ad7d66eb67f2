"""Running agents: the match loop, fixed opponents, and the processes of users' agents."""
