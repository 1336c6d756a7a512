# These need more than Python, so they run only when named, as the tox environments `wine` and `powershell` do.
collect_ignore_glob = ["test_*.py"]
