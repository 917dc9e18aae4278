"""Guilds, channels, roles, permissions, invites and bans."""
