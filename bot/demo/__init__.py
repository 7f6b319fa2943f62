"""The real bot on a practice server: in the browser, or played from a script."""
