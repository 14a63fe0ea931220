"""What a page is made of: its content, repeated groups and aligned columns."""
