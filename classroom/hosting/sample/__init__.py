"""The made-up school that `demo` serves."""
