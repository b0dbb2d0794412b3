"""Graph algorithms on the device, one a module, in node numbers and arrays."""
