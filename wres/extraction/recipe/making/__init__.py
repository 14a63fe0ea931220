"""From what Wres found, a few examples or a labelled page to a recipe."""
