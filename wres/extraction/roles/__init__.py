"""The role of each column in a table of cells: features, the model that scores them, and the assignment."""
