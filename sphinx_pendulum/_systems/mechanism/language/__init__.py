"""Reads the lines of a body into parts, and puts those together into an ``Assembly``."""
