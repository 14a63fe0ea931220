"""Reading texts as numbers, prices, dates and the like, a whole column at a time."""
