"""The pages that have been labelled, and those that wait."""
