"""Is this page worth extracting?"""
