"""The kernel's HTTP routes. Each decodes, calls the services below it, and returns a struct."""
