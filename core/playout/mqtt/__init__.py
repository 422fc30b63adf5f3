"""The spectator channel on an MQTT broker: what its publisher and its readers share."""
