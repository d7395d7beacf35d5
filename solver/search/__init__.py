"""The enumerator, the planner, the kernels and the jobs: from placements to solutions."""
