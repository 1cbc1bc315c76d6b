"""The one grammar of formulas. An author's text is parsed, never evaluated as Python."""
