"""Call Break's own rooms: a venue on the kernel's tables, and the socket that leads to it."""
