"""The Spherewright 0.4.0 pipe protocol: its types, methods and bytes. Imports nothing else of ours."""
