"""What a page says of its own subject, alone or beside the other pages of its template."""
