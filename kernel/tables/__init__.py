"""The table as a value, its transitions, and the service that commits and publishes them."""
