"""Whether assemblies of solids come apart by sliding, and how."""
