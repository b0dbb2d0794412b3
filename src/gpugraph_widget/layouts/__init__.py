"""Force-directed layout on the device."""
