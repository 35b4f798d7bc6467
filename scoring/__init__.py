"""Score sheets: seats, their hands and what those add up to."""
