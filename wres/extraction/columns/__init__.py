"""The one model of a column: title, description, thumbnail, a field, or nothing."""
