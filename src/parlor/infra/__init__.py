"""What every feature stands on: settings, storage, the bus, sockets and limits."""
