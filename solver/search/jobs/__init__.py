"""Running a search as numbered jobs: on threads or a cluster, with checkpoints."""
