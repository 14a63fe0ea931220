"""All contact with the JVM."""
