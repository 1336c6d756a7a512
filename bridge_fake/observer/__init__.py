"""Watches a fake for the console, and never changes what happens in it. Imported only when somebody asks to watch."""
