"""The HTTP API of `dialog-topic serve`, and the stores that keep its sessions. Needs the extra `server`."""
