"""Passkeys, which sign someone in with no email or password."""
