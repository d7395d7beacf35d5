"""Questions that the search answers: challenges, look-up, design and the census."""
