"""The classifier that gives a column its role.

Every row has the column's looks, which masking keeps. A row that asks "is it this entity?" also has what its
words say. So the parts are the same on a masked page. They are settled first, and the entities get the rest.
"""

from wres.learning.model.stage import Stage

COLUMN = Stage("column", ("other", "title", "description", "thumbnail", "field"), 100, 24, is_sparse=True)
TITLE, DESCRIPTION, THUMBNAIL, FIELD = range(1, len(COLUMN.classes))
