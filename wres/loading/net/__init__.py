"""The address guard, robots rules and politeness."""
