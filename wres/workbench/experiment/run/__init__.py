"""Planning, running and caching folds."""
