"""Serves WebSocket spectators from an MQTT broker, with no database and no line to the server."""
