"""The HTTP server of `lamapost serve` and `lamapost web`."""
