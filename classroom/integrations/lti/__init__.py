"""Cardinal as an LTI 1.3 tool. docs/connecting.md says what it does, and how to set it up."""
