"""Guilds, channels, roles, permissions, invites and moderation."""
