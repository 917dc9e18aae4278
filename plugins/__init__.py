"""The bundled plugins, and the code that some of them share."""
