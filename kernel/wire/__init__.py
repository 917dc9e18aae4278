"""HTTP and WebSockets: declarations, limits, the Falcon app and the gunicorn worker."""
