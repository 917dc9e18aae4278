"""The routes. Each module's name is the tag of its routes in the API documents."""
