"""The pages, the JSON API and the sockets: thin doors onto the service."""
