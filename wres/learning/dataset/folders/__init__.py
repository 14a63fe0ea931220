"""Folders of labelled pages: reading, masking, checking and counting them."""
