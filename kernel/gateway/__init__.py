"""The gateway's protocol: its frames, READY, and the ops of the kernel and of plugins."""
