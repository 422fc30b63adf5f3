"""HTTP and WebSockets on one port, with bounded buffers. Nothing here knows of matches."""
