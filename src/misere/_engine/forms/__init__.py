"""Misère canonical forms. docs/forms.md gives the method, and why it is right."""
